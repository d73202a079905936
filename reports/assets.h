/* The files of reports/assets/, which the build puts into the program. A NULL name ends them, and
 * a NUL follows each one's bytes. */
#ifndef REPORTS_ASSETS_H
#define REPORTS_ASSETS_H

#include <stddef.h>

typedef struct {
    const char *name;
    const unsigned char *bytes;
    size_t size;
} report_asset;

extern const report_asset report_assets[];

#endif
