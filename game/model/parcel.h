// What korokoro-import sends back: PARCEL_VERSION, then records, each a tag and its fields. Both
// ends come from one build, so values lie as they do in memory. A number is an int32_t, a list is
// its count and its items, and a text is a list of characters.
#pragma once

#include "model/model_file.h"

enum {
    PARCEL_VERSION = 0x4b4b0001,
    PARCEL_LIMIT_MIB = 1024,
    PARCEL_MOST_DEPTH = 256, // of nodes within nodes
    PARCEL_MOST_JOINTS = UINT16_MAX,
};

typedef enum {
    PARCEL_END,
    PARCEL_REFUSAL, // text; nothing follows
    PARCEL_WARNING, // text
    PARCEL_SOURCE,  // text
    PARCEL_SIZE,    // width, height: of a picture that was only measured
    PARCEL_IMAGE,   // width, height, list of pixels
    PARCEL_MESH,    // name, image, flags; lists of vertices, skinning, indices and joints
    PARCEL_NODE,    // name, parent, a Transform, list of meshes, properties
    PARCEL_CLIP,    // name, a float, a count; for each channel its bone and 3 x (times, values)
    PARCEL_TAG_COUNT
} ParcelTag;

enum { PARCEL_TWO_SIDED = 1, PARCEL_GLOWS = 2, PARCEL_CUTS_OUT = 4 };

typedef enum { PARCEL_WHOLE, PARCEL_REFUSED, PARCEL_CUT_SHORT } ParcelState;

// Trusts nothing in the bytes. `file` has its path already, and gets its sources even on failure.
// Warnings are logged. Only PARCEL_REFUSED sets the error.
ParcelState parcel_unpack(const void *bytes, size_t size, ModelFile *file, Error *error);
