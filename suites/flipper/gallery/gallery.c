/* flipper.scene's gallery: its tables of scenes, each ended by a NULL name. */
#include "suites/flipper/scene.h"

const directed *const scene_gallery[] = {NULL};
