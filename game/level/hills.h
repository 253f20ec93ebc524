// A terrain's "hills": each raises, digs, levels or paints the ground round a point or an area.
#pragma once

#include "level/part.h"
#include "level/region.h"

// As the file gives it: from the terrain's middle, and before the level's scale.
typedef struct {
    vec2s at;
    Region top; // where `has_top`; it has its full height all over this, in place of at `at`
    bool has_top;
    float radius; // over which it falls away
    float height;
    bool levels;    // it brings the ground to that height, and is not added to it
    bool smooths;   // it evens out what is there, and has no height
    bool is_hidden; // scenery covers its top, so that need not be drawn
    Color paint;    // of its top; clear for none
} Hill;

typedef LIST(Hill) HillList;

// Warns of any that is narrower than `least_radius`.
void hills_read(Node list, const Palette *palette, float least_radius, Arena *arena,
                HillList *hills);

// The corners of a terrain's cells, row by row from the least Z.
typedef struct {
    vec2s size;
    int columns, rows; // of cells
    float *heights;
} HeightGrid;

// Applies each hill in turn.
void hills_raise(HillList hills, HeightGrid *grid);

// The last that paints or hides this point, or NULL.
const Hill *hills_covering(HillList hills, vec2s at);
