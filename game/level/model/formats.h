// The endings of model files: those that are read, and what to do with the rest.
#pragma once

typedef enum {
    FORMAT_UNREAD,
    FORMAT_GLTF,
    FORMAT_3MF,
    FORMAT_FBX,
    FORMAT_OBJ,
    FORMAT_STL,
    FORMAT_PLY,
    FORMAT_COLLADA,
    FORMAT_3DS,
    FORMAT_DIRECTX,
} FormatFamily;

typedef struct {
    const char *endings; // each between spaces, in lower case
    const char *name;
    FormatFamily family;
    const char *step; // for one that is not read
} ModelFormat;

// By the ending of a path, in any letter case. NULL where that is no model's.
const ModelFormat *formats_find(const char *path);
