/* What is said of a case. */
#ifndef RUNNER_MACHINE_PHRASES_H
#define RUNNER_MACHINE_PHRASES_H

#include "runner/machine/checks.h"

/* "45" or "45-48", in decimal. */
void say_range(span bytes, buffer *text);
/* What went wrong, and from which frame. Nothing if it passed. */
void say_faults(const inquiry *q, const check_case *c, buffer *text);
/* "only with X or Y". Nothing if no button is needed, or that is not known. */
void say_triggers(const inquiry *q, const check_case *c, buffer *text);
/* Sentences on where the state differs, and what that points to. */
void say_findings(const inquiry *q, const check_case *c, buffer *text);

#endif
