/* gekko.cpu: shorthand for the tables of directed cases. */
#ifndef SUITES_GEKKO_CPU_DIRECTED_H
#define SUITES_GEKKO_CPU_DIRECTED_H

#include "suites/gekko/cpu_suite.h"

/* An instruction's bytes, in hexadecimal. RUN starts a case, with floating point and paired singles
 * on; later assignments replace its own. */
#define THEN(address, a, b, c, d) "ram=0x" #address ":0x" #a ",0x" #b ",0x" #c ",0x" #d " "
#define RUN(a, b, c, d) "pc=0x1000 msr=0x2000 hid2=0xA0000000 " THEN(1000, a, b, c, d)
#define DATA " ram=0x2000:0x81,0x82,0x83,0x84,0x85,0x86,0x87,0x88,0x89"

#define ONE "0x3FF0000000000000"
#define TWO "0x4000000000000000"
#define INF "0x7FF0000000000000"
#define SIGNALLING "0x7FF4000000000000"

#endif
