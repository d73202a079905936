/* All that a subject writes: its greeting, and replies in JSON or binary. The words are the unit,
 * `more=N` for so many cases after the first, and `reports`. */
#include <fcntl.h>

#include "runner/fuzz/harness.h"
#include "runner/stop.h"

void fake_process_command(process *p, const char *command) WRAPS(process_command);
bool fake_process_end(process *p, double patience, buffer *log, char how[64]) WRAPS(process_end);

void fake_process_command(process *p, const char *command)
{
    *p = (process){INT32_MAX, open("/dev/null", O_WRONLY), open(command, O_RDONLY), -1};
}

bool fake_process_end(process *p, double patience, buffer *log, char how[64])
{
    (void)patience, (void)log;
    close(p->to);
    close(p->from);
    *p = (process){0};
    snprintf(how, 64, "exited with status 0");
    return true;
}

void fuzz_one(const fuzz_input *input)
{
    fuzz_save("replies", input->bytes, input->size);
    trial_run *t = trial_begin(subject_new("exec:replies", 0, 0), input->word[0]);
    const unit *u = t->campaign.job.unit;
    if (u->suite->model) {
        trial_random(t, 1, 1 + fuzz_number(input, "more=") % 4);
    } else { /* a unit of its own, with a vector that expects nothing but zeros */
        test_case c;
        case_begin(&c, &u->layout, 0, &forever);
        side_init(&c.want, &u->layout.out, &forever);
        trial_case(t, &c);
    }
    if (fuzz_has(input, "reports")) trial_report(t);
}
