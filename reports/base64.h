/* Base 64 (RFC 4648). */
#ifndef REPORTS_BASE64_H
#define REPORTS_BASE64_H

#include <stdbool.h>
#include <stddef.h>

/* Returns a string to free, or NULL without memory. `for_url` picks -_ and no padding. */
char *base64_encode(const void *bytes, size_t size, bool for_url);
/* Reads either alphabet. Returns bytes to free, or NULL if the text is not base 64. */
unsigned char *base64_decode(const char *text, size_t *size);

#endif
