// A level in memory. It does not change once read, so any number of rounds can share it.
// docs/levels.md describes the file.
#pragma once

#include "level/kind.h"

enum { LEVEL_FORMAT = 1, LEVEL_MAX_PROPS = 1000000 };

typedef struct {
    double stick_ratio;     // largest prop volume, as a share of the ball's
    double growth;          // ball volume gained per unit of prop volume
    double goal_diameter_m; // 0: none
    double seconds;         // 0: no limit
} Rules;

typedef struct {
    Pose pose; // of the kind's centre
    int kind;
    Color tint;
    bool fixed;
} Placement;

typedef LIST(Placement) PlacementList;

typedef struct {
    int kind;
    int count;
    vec2s min, max;   // x and z
    float y;          // props take the surface nearest to this height
    versors rotation; // before each gets its random heading
    const char *path; // of the file that it is in, which may be a base
    int index;        // in that file's list
} Scatter;

typedef struct {
    Arena arena;
    const char *path;
    LIST(const char *) base_paths;
    PathList
        sources; // further files that were read or looked for, such as models and their pictures
    const char *name;
    uint64_t fingerprint; // of its JSON and its bases', however that is laid out or commented
    Rules rules;
    LIST(int) goal_kinds;
    struct {
        vec3s at; // its lowest point
        double diameter_m;
        float heading_rad;
    } ball;
    Color sky;
    LIST(Kind) kinds;
    TextureList textures;
    PlacementList scenery;
    PlacementList props;
    LIST(Scatter) scatters;
} Level;

// `name` is a shipped level's name or a path. Returns NULL on failure.
Level *level_load(const char *name, Error *error);

// Reads a level from JSON that is already open, such as one written inside a scenario.
Level *level_read(Node root);

// The same from text; `path` only names it in messages and anchors relative paths.
Level *level_parse(const char *path, const char *text, Error *error);

// A level of nothing but kinds, to look at: one shipped kind, or those that a file defines.
Level *level_load_kinds(const char *kind_or_file, Error *error);

// Accepts NULL.
void level_destroy(Level *level);

// Fails where writing `output` would destroy the level's file, a base or a texture. Accepts NULL.
bool level_spares(const Level *level, const char *output, Error *error);

// Listed and scattered.
int level_prop_count(const Level *level);
