/* What the system allows this program. Running short must end a run, and never fail a case. */
#ifndef RUNNER_RESOURCES_H
#define RUNNER_RESOURCES_H

/* Call it first. It dies if a limit is too low for any run. */
void resources_prepare(void);
_Noreturn void die_of_memory(void);
/* Dies unless all that was printed has been written. */
void finish_output(void);

#endif
