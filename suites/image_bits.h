/* How two images differ: the `bits` of a difference in one. */
#ifndef SUITES_IMAGE_BITS_H
#define SUITES_IMAGE_BITS_H

enum { IMAGE_A = 1, IMAGE_B = 2, IMAGE_G = 4, IMAGE_R = 8, IMAGE_SIZE = 16 };

#endif
