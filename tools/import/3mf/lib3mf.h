// lib3mf 1, which is C++, behind a C interface.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
    float position[3], uv[2];
    uint8_t rgba[4]; // sRGB; all zero for no colour
} Lib3mfCorner;

typedef struct {
    Lib3mfCorner corners[3];
    uint32_t picture; // 0 for none
} Lib3mfTriangle;

typedef struct {
    const char *bytes;
    size_t size;
    bool mirrors[2], clamps[2], is_blocky;
} Lib3mfPicture;

// One object in one place. Its pointers last until the visit returns.
typedef struct {
    const char *name;
    uint32_t object;       // copies have the same
    int depth;             // 0 for an item of the build; the rest are components of the last above
    float transform[3][4]; // rows
    int triangle_count;
    bool has_beams;
} Lib3mfPart;

// Returns NULL, or what is wrong. One package is open at a time.
const char *lib3mf_open(const char *bytes, size_t size);
double lib3mf_unit_m(void);
// What the reader passed over, or NULL past the last.
const char *lib3mf_warning(int index);
// Parents come before their components.
void lib3mf_visit(void (*visit)(const Lib3mfPart *part, void *context), void *context);
// `triangles` has room for all of the object's.
void lib3mf_triangles(uint32_t object, Lib3mfTriangle *triangles);
// No bytes: it is missing.
Lib3mfPicture lib3mf_picture(uint32_t picture);

#ifdef __cplusplus
}
#endif
