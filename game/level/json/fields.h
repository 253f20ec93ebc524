// The kinds of value that recur in a level file, with their limits.
#pragma once

#include "core/json/node.h"
#include "level/json/name_table.h"
#include "physics/vector.h"

#define FIELD_SIZE ((Range){0.0001, 100000})
#define FIELD_LENGTH ((Range){0, 100000})
#define FIELD_POSITION ((Range){-100000, 100000})
#define FIELD_DEGREES ((Range){-36000, 36000})

// Scales, patterns and groups multiply lengths that are each in range. Fails at `cause` where they
// have put a point too far out.
bool fields_expect_in_world(Node cause, vec3s point);

vec3s fields_vector(Node node, Range range, vec3s fallback);

// One number stands for all three.
vec3s fields_number_or_vector(Node node, Range range, float fallback);

float fields_radians(Node degrees, float fallback_deg);

// An entry's "at" and "heading".
Pose fields_frame(Node entry);

// About the fixed X, then Y, then Z.
versors fields_turn(vec3s degrees);

// The same of an entry's "rotate".
versors fields_rotation(Node entry);

// For a key that takes one value or a list of them to go round.
int fields_cycle_length(Node node);
Node fields_cycle_at(Node node, int index);

// Colours in level files: "#rrggbb", "#rgb", or a name from assets/palette.json.

typedef struct {
    Document document;
    NameTable names;
} Palette;

bool palette_open(Palette *palette, Error *error);
void palette_close(Palette *palette);

Color palette_read(const Palette *palette, Node color, Color fallback);
