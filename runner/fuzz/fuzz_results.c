/* results.json, as the command in the first word reads it; or the vector inside a --case token.
 * Where a command takes two runs, a NUL parts them. */
#include "runner/commands/commands.h"
#include "runner/fuzz/harness.h"
#include "runner/judge/token.h"
#include "runner/results/results.h"
#include "runner/stop.h"
#include "runner/values.h"

static void try_token(const fuzz_input *input, const char *token)
{
    json_t *vector = token_read(token);
    const unit *u = fuzz_unit(text_at(vector, "unit"));
    test_case c;
    problem why;
    if (!case_from_json(u, vector, &c, &forever, &why)) fuzz_refuse(why.text);
    trial_case(trial_begin(trial_buggy_subject(u, input->size), unit_name(u)), &c);
}

static const char *token_of(const fuzz_input *input)
{
    char *squeezed = squeeze(input->bytes, input->size);
    const char *token = arena_printf(&forever, "v1.%s", squeezed);
    free(squeezed);
    return token;
}

void fuzz_one(const fuzz_input *input)
{
    const char *command = input->word[0];
    const size_t first = strlen(input->bytes), second = first < input->size ? first + 1 : 0;
    const char *operands[] = {fuzz_save("first.json", input->bytes, first),
                              fuzz_save("second.json", input->bytes + second, input->size - second),
                              NULL};
    options o = {.operands = operands, .out = "report", .known = "known.json", .reason = "so"};
    o.different_cases = fuzz_has(input, "different");
    if (strcmp(command, "token") == 0) try_token(input, input->bytes);
    if (strcmp(command, "case") == 0) try_token(input, token_of(input));
    if (strcmp(command, "report") == 0) results_publish(results_load(*operands), ".");
    if (strcmp(command, "merge") == 0) command_merge(&o);
    o.out = "comparison";
    if (strcmp(command, "diff") == 0) command_diff(&o);
    if (strcmp(command, "accept") == 0) { /* and then the second run into what the first made */
        unlink(o.known);
        command_accept(&o);
        o.operands++;
        command_accept(&o);
    }
}
