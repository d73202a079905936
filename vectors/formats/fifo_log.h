/* Dolphin's FIFO logs (.dff): the GPU's registers, and frames of commands and memory.
 * Every number is little-endian, and each of these is a byte offset in its record. */
#ifndef VECTORS_FORMATS_FIFO_LOG_H
#define VECTORS_FORMATS_FIFO_LOG_H

#include <assay/flipper_scene.h>

#include "vectors/base.h"

enum { FIFO_LOG_MAGIC = 0x0D01F1F0 };

/* The header. A table is a 64-bit offset in the file and a 32-bit count. */
enum {
    LOG_VERSION = 4,
    LOG_LEAST_READER = 8,
    LOG_BP_TABLE = 12,
    LOG_CP_TABLE = 24,
    LOG_XF_MEMORY_TABLE = 36,
    LOG_XF_REGISTER_TABLE = 48,
    LOG_FRAME_TABLE = 60,
    LOG_TMEM_TABLE = 76, /* from version 4 on */
    LOG_HEADER_BYTES = 128,
};
enum {
    FRAME_STREAM_TABLE = 0,
    FRAME_FIFO_START = 12,
    FRAME_FIFO_END = 16,
    FRAME_UPDATE_TABLE = 20,
    FRAME_BYTES = 64
};
enum { UPDATE_ADDRESS = 4, UPDATE_DATA_TABLE = 8, UPDATE_KIND = 20, UPDATE_BYTES = 24 };

/* Writes a log of one frame, whose registers start at 0. The stream must call no display list, and
 * end with a copy to the display. `memory` is as flipper.scene has it. */
void fifo_log_write(buffer *out, assay_bytes stream, assay_bytes memory);

#endif
