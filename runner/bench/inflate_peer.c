/* Inflates files with zlib, and does nothing else. */
#include <zlib.h>

int main(int count, char **paths)
{
    static char window[192 << 10];
    for (int i = 1; i < count; i++) {
        gzFile file = gzopen(paths[i], "rb");
        if (!file) return 1;
        gzbuffer(file, 32 << 10);
        while (gzread(file, window, sizeof window) > 0) continue;
        if (gzclose(file) != Z_OK) return 1;
    }
    return 0;
}
