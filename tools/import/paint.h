// How a mesh looks, whatever its format: its colour, its picture and its flags.
#pragma once

#include "core/file.h"
#include "level/model/model_file.h"

static const float PAINT_LEAST_GLOW = 0.5f; // of an emissive colour that is shown unshaded

typedef struct {
    vec3s color; // linear
    int image, flags;
    Sampling sampling;
} MeshPaint;

// A picture as one material uses it.
typedef struct {
    const char *key; // tells it from the model's other pictures
    Sampling sampling;
    float alpha_gain; // multiplies its alpha, which makes a hole where it is under a half
    bool (*decode)(const void *source, Image *image, Error *why);
    const void *source;
} PictureUse;

// To this many pixels a side.
void paint_limit_pictures(int side);

// White, for colours of the mesh's own to multiply, or else grey.
MeshPaint paint_bare(bool has_own_colors);
// Gives the paint that picture, and sends it where it is new. One that cannot be had is a warning.
bool paint_add_picture(MeshPaint *paint, PictureUse use);
// A `decode` whose source is a path as the model gives it.
bool paint_decode_file(const void *typed, Image *image, Error *why);

vec3s paint_linear(vec3s srgb);
Color paint_color(vec3s linear);
