// Opening models in tests.
#pragma once

#include "glb.h"
#include "level/model/model_file.h"
#include "physics/vector.h"
#include "scratch.h"
#include "testing.h"

#define IMPORTING_SAMPLES SOURCE_ROOT "/tests/unit/samples/models"

// A triangle that reaches 10, 20 and 30 inches along its X, Y and Z, with Z up.
extern const char IMPORTING_TEXT_FBX[];

// Fails the test where it is refused. The file is valid until the next call of either.
const ModelFile *importing_open(Path path);
const ModelFile *importing_open_for(Path path, const char *level_folder);

// What was logged while it was opened.
const char *importing_warnings(void);

// The line with which it is refused, which must start with its path.
const char *importing_refusal(Path path);

// A small model with some of everything: a picture, a skin, a clip and properties.
Path importing_write_sampler(const char *name);

// Fails the test where there is no such node.
int importing_node(const ModelFile *file, const char *name);

// From the node's frame to the file's, at rest.
mat4s importing_frame(const ModelFile *file, int node);

// Of every vertex at rest, skinned where it has a skin.
Bounds importing_bounds(const ModelFile *file);

// The first vertex at this place in its mesh's frame. Fails the test where there is none.
int importing_vertex(const ModelMesh *mesh, vec3s position);

#define assert_color(actual, r_, g_, b_)                                                           \
    (assert_near((actual).r, r_, 1), assert_near((actual).g, g_, 1), assert_near((actual).b, b_, 1))
