#include "reports/base64.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

static const char alphabets[2][65] = {
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/",
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_"};

char *base64_encode(const void *bytes, size_t size, bool for_url)
{
    const unsigned char *in = bytes;
    char *text = malloc(size / 3 * 4 + 5), *out = text;
    if (!text) return NULL;
    for (size_t i = 0; i < size; i += 3) {
        const size_t count = size - i < 3 ? size - i : 3;
        uint32_t group = 0;
        for (size_t k = 0; k < count; k++) group |= (uint32_t)in[i + k] << (16 - 8 * k);
        for (size_t k = 0; k <= count; k++) *out++ = alphabets[for_url][group >> (18 - 6 * k) & 63];
        for (size_t k = count; k < 3 && !for_url; k++) *out++ = '=';
    }
    *out = 0;
    return text;
}

unsigned char *base64_decode(const char *text, size_t *size)
{
    unsigned char values[256] = {0}; /* 1 + each digit's */
    for (unsigned i = 0; i < 128; i++) values[(size_t)alphabets[i / 64][i % 64]] = i % 64 + 1;
    const size_t length = strcspn(text, "=");
    unsigned char *bytes = malloc(length / 4 * 3 + 3);
    uint32_t group = 0, bits = 0;
    *size = 0;
    for (size_t i = 0; bytes && i < length; i++) {
        const unsigned value = values[(unsigned char)text[i]];
        if (!value) {
            free(bytes);
            return NULL;
        }
        group = group << 6 | (value - 1);
        bits += 6;
        if (bits >= 8) bytes[(*size)++] = (unsigned char)(group >> (bits -= 8));
    }
    return bytes;
}
