// A kind of thing: its parts, and the collider and measurements that follow from them.
// Everything in it is given about its centre of mass.
#pragma once

#include "level/figurine.h"
#include "level/part.h"
#include "space/bounds.h"
#include "space/convex.h"
#include "space/shell.h"

typedef struct {
    const char *id; // NULL for a bare part of the scenery
    const char *name;
    const char *plural;
    const char *name_ja; // NULL where it has none
    const Part *parts;
    int part_count;
    const Figurine *figurine; // in place of parts, where it comes from a model file
    const Convex *convexes;
    int convex_count;
    const Shell *shell;  // what a model collides as where it is scenery; NULL where it is not
    int collider_points; // what kind_reach has to look at
    bool solid; // false where every part is "solid": false; the convexes then only measure it
    const Color *tints;
    int tint_count;
    double volume_m3;
    double mass_kg; // 0: it follows from the volume
    vec3s centre;   // of mass, in the frame that its parts were written in
    Bounds bounds;  // of the collider
    Bounds drawn;   // of every part, solid or not
    float radius_m; // holds every part
} Kind;

static inline bool kind_has_rig(const Kind *kind) {
    return kind->figurine && kind->figurine->rig;
}

// Reads one member of a "kinds" object.
bool kind_read(PartReader *reader, Node definition, Kind *kind);

// What a kind with no name of its own is shown as: "Milk carton" for "milk-carton".
const char *kind_spelt_name(Arena *arena, const char *key);

// Makes a nameless kind of one scenery entry that is a part.
bool kind_read_bare_part(PartReader *reader, Node entry, Kind *kind);

// How far the collider reaches along a unit direction in the kind's frame.
float kind_reach(const Kind *kind, vec3s direction);

// Whether kind_standing has to measure the collider, which takes time.
bool kind_is_tipped(Pose spot);

// The pose of its centre when it stands with its lowest point on `spot`.
Pose kind_standing(const Kind *kind, Pose spot);

// The colour that the tinted parts of its nth copy take.
Color kind_tint(const Kind *kind, int copy);
