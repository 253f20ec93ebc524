// What a file really is, and the faults that show before assimp has spent time and memory on it.
#pragma once

#include "core/file.h"

typedef enum { FORMAT_GLTF, FORMAT_FBX, FORMAT_OBJ, FORMAT_STL, FORMAT_OTHER } FormatFamily;

typedef struct {
    FormatFamily family;
    char ending[16];   // without the dot; what assimp is told
    bool from_blender; // whose material colours are linear in every format
} ModelFormat;

// Refuses what is plainly no model, is cut short or has too many triangles.
ModelFormat format_recognise(const char *path, FileData *data);

// Such as "a ZIP archive: unpack it first", for what is often mistaken for a model or a picture.
// NULL for anything else.
const char *format_mistaken(FileData data);
