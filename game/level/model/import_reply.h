// What korokoro-import sends back: IMPORT_REPLY_VERSION, then records, each a tag and its fields.
// Both ends come from one build, so values lie as they do in memory. A number is an int32_t, a list
// is its count and its items, and a text is a list of characters.
#pragma once

#include "level/model/model_file.h"

enum {
    IMPORT_REPLY_VERSION = 0x4b4b0002,
    IMPORT_REPLY_LIMIT_MIB = 1024,
    IMPORT_REPLY_MOST_DEPTH = 256, // of nodes within nodes
    IMPORT_REPLY_MOST_JOINTS = UINT16_MAX,
};

typedef enum {
    IMPORT_REPLY_END,
    IMPORT_REPLY_REFUSAL, // text; nothing follows
    IMPORT_REPLY_WARNING, // text
    IMPORT_REPLY_SOURCE,  // text
    IMPORT_REPLY_SIZE,    // width, height: of a picture that was only measured
    IMPORT_REPLY_IMAGE,   // width, height, list of pixels
    IMPORT_REPLY_MESH,    // name, image, flags, two wraps; lists of vertices, skinning, indices,
                          // joints
    IMPORT_REPLY_NODE,    // name, parent, a Transform, list of meshes, properties
    IMPORT_REPLY_CLIP, // name, a float, a count; for each channel its bone and 3 x (times, values)
    IMPORT_REPLY_TAG_COUNT
} ImportReplyTag;

enum {
    IMPORT_REPLY_TWO_SIDED = 1,
    IMPORT_REPLY_GLOWS = 2,
    IMPORT_REPLY_CUTS_OUT = 4,
    IMPORT_REPLY_BLOCKY = 8
};

typedef enum { IMPORT_REPLY_WHOLE, IMPORT_REPLY_REFUSED, IMPORT_REPLY_CUT_SHORT } ImportReplyState;

// Trusts nothing in the bytes. `file` has its path already, and gets its sources even on failure.
// Warnings are logged. Only IMPORT_REPLY_REFUSED sets the error.
ImportReplyState import_reply_unpack(const void *bytes, size_t size, ModelFile *file, Error *error);
