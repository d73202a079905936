/* Where the evidence for the rules of the DSP's processor is. */
#ifndef SUITES_GCDSP_SOURCES_H
#define SUITES_GCDSP_SOURCES_H

#define CONSOLE "BeanWii's captures from a Wii"
#define GATES "pureikyubu's gate-level simulation"
#define BOTH CONSOLE "; " GATES
#define DUDDIE "GameCube DSP User's Manual"
#define PUREIKYUBU "pureikyubu's source"

#endif
