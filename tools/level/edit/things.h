// What stands in the edited level, each thing with the entry that it comes from. It is the last
// build, brought up to date at once: entries that have gone since are hidden, and new ones are
// read by themselves. Only scatter and the ground wait for the next build.
#pragma once

#include "edit/build.h"
#include "level/json/fields.h"

enum { NO_ENTRY = -1, NO_THING = -1 };

// An entry of the text as it is now. With SOURCE_BASE, the index is a thing's.
typedef struct {
    SourceList list;
    int index;
} Item;

typedef struct {
    const Level *level; // whose kinds it has: the build's or the excerpt
    Placement placement;
    float scale; // of a base's thing whose change is still to be built
    Item item;   // its index is NO_ENTRY while it is hidden
    int scatter; // of the level's, that placed it; or -1
    bool is_prop, is_selected;
} Thing;

// Starts zeroed.
typedef struct {
    const Build *build;
    LIST(Thing) list; // the build's scenery, the round's props, and then those that it lacks
    int built_count;
    Bounds ground; // of the solid scenery
    Level *excerpt;
    int excerpt_count;     // how many there have been
    bool awaits_ground;    // the build lacks some scenery that the text has
    LIST(int) new_scatter; // entries that the build lacks
} Things;

// Fails where a new entry cannot be read or placed.
bool things_update(Things *things, const Build *build, Node root, const ShippedKinds *shipped,
                   const Palette *palette, Error *error);
void things_destroy(Things *things);

static inline const Kind *thing_kind(const Thing *thing) {
    return &thing->level->kinds.items[thing->placement.kind];
}

static inline bool thing_is_shown(const Thing *thing) {
    return thing->item.index != NO_ENTRY;
}

// Round what is drawn of it.
Bounds thing_bounds(const Thing *thing);
// The "at" that would put it there.
vec3s thing_foot(const Thing *thing);

typedef struct {
    vec3s from, way; // `way` has length 1
} Ray;

typedef struct {
    vec3s point;
    int thing;
} Pointed;

// The thing that a ray meets first. One that looks smaller than `least_rad` counts as that large.
bool things_pick(const Things *things, Ray ray, float least_rad, Pointed *found);
// The first solid surface, of the scenery alone unless `with_props`.
bool things_surface(const Things *things, Ray ray, bool with_props, bool skips_selected,
                    Pointed *found);
// The height of the unselected scenery that is nearest above or below a point; or else the point's.
float things_ground_y(const Things *things, vec3s point);
