// A kind of thing: its parts, and the collider and measurements that follow from them.
// Everything in it is given about its centre of mass.
#pragma once

#include "i18n/i18n.h"
#include "level/drawing.h"
#include "level/feature.h"
#include "level/model/figurine.h"
#include "level/part.h"
#include "level/surface.h"
#include "level/terrain.h"
#include "physics/convex.h"
#include "physics/vector.h"

#define VOICE_NAMES "none squeak chirp quack cluck croak mew bark bleat moo yelp"

typedef enum {
    VOICE_NONE,
    VOICE_SQUEAK,
    VOICE_CHIRP,
    VOICE_QUACK,
    VOICE_CLUCK,
    VOICE_CROAK,
    VOICE_MEW,
    VOICE_BARK,
    VOICE_BLEAT,
    VOICE_MOO,
    VOICE_YELP,
    VOICE_COUNT
} Voice;

typedef struct {
    float speed; // of its walk, in m/s; 0 for a thing that is not alive
    Voice voice;
    bool playful; // it goes for a ball that is smaller than itself
} Creature;

#define POWER_NAMES "none magnet sprint pulse clock present"

// What a prop gives a ball, in place of sticking to it.
typedef enum {
    POWER_NONE,
    POWER_MAGNET,
    POWER_SPRINT,
    POWER_PULSE,
    POWER_CLOCK,
    POWER_PRESENT,
    POWER_COUNT
} Power;

static const double POWER_M3 = 1e-15; // the volume of each, so that any ball can take one

typedef struct {
    const char *id; // NULL for a bare part of the scenery
    const char *name;
    const char *plural;
    const char *name_ja; // NULL where it has none
    const Part *parts;
    int part_count;
    const Figurine *figurine;  // in place of parts, where it comes from a model file
    const TerrainPatch *patch; // or where it is a piece of the terrain, for drawing
    const Rig *rig;            // of either; NULL where it has none
    const int *clips;          // what that plays by itself: the whole body's, then each set's
    Creature creature;
    Power power;
    Feature feature;
    SurfaceTraits surface;
    const Convex *convexes;
    int convex_count;
    const Shell *shell;  // what the terrain, or a model that is scenery, collides as; or NULL
    int collider_points; // what kind_reach has to look at
    bool solid; // false where every part is "solid": false; the convexes then only measure it
    bool has_water;
    bool collides_as_drawn; // kind_collide_as_drawn has seen to it

    const Color *tints;
    int tint_count;
    double volume_m3;
    double mass_kg; // 0: it follows from the volume
    vec3s centre;   // of mass, in the frame that its parts were written in
    Bounds bounds;  // of the collider
    Bounds drawn;   // of every part, solid or not
    float radius_m; // holds every part
} Kind;

// Reads one member of a "kinds" object.
bool kind_read(PartReader *reader, Node definition, Kind *kind);

// What a kind with no name of its own is shown as: "Milk carton" for "milk-carton".
const char *kind_spelt_name(Arena *arena, const char *key);

// For a kind that no key defines: its "name", which it needs, its other names and its "volume".
void kind_read_identity(const PartReader *reader, Node definition, Kind *kind);

// A nameless kind, of some of the copies of a scenery entry that is a part.
Kind kind_of_bare_parts(const PartReader *reader, Node entry, PartList parts);
// For scenery: gives round parts that are large beside this ball the very faces that are drawn.
void kind_collide_as_drawn(Kind *kind, float ball_m, Arena *arena);

// Extrudes a drawing to that volume, or less where it would then be wider than `widest_m`. Fails
// where the outline crosses itself or encloses nothing.
bool kind_of_drawing(const Drawing *drawing, double volume_m3, float widest_m, Arena *arena,
                     Kind *kind);

// How far the collider reaches along a unit direction in the kind's frame.
float kind_reach(const Kind *kind, vec3s direction);

// Whether kind_standing has to measure the collider, which takes time.
bool kind_is_tipped(Pose spot);

// The pose of its centre when it stands with its lowest point on `spot`.
Pose kind_standing(const Kind *kind, Pose spot);

// The colour that the tinted parts of its nth copy take.
Color kind_tint(const Kind *kind, int copy);

// What players call `count` of it: its own `name_ja`, or else the catalogue's word for its name.
const char *kind_name(const Kind *kind, long count, Language language);
