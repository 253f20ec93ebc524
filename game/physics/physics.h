// Bullet behind one C header, in metres and seconds.
//
// A body is asleep until it is woken, and never wakes or sleeps by itself. Sleeping bodies wait in
// a tree outside Bullet's world, where they cost nothing; one that an awake body comes near stands
// in the world, immovable, for as long as that lasts. Queries see every body, asleep or awake.
//
// A call with a stale handle or a value that is not finite changes nothing.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#include "physics/convex.h"
#include "physics/vector.h"

typedef struct Physics Physics;

// The upward part of the normal of the steepest face that `steep_only_of` leaves out: 38°.
#define PHYSICS_GENTLE_NORMAL_Y 0.788f

// Zero is null.
typedef struct {
    uint32_t index;
} ShapeId;

typedef struct {
    uint32_t index, generation;
} BodyId;

typedef enum {
    PHYSICS_SCENERY = 1,
    PHYSICS_FIXED = 2, // a prop that cannot be moved
    PHYSICS_LOOSE = 4,
    PHYSICS_BALL = 8,
    PHYSICS_SENSOR = 16, // a prop that stops nothing; only queries meet it
    PHYSICS_SOLID = PHYSICS_SCENERY | PHYSICS_FIXED,
    PHYSICS_PROPS = PHYSICS_FIXED | PHYSICS_LOOSE | PHYSICS_SENSOR,
} PhysicsLayer;

// `finest_m` is the size of the smallest ball; it sets the scale at which Bullet works.
Physics *physics_create(float finest_m);
void physics_destroy(Physics *physics);
void physics_step(Physics *physics, float seconds);

// A tall stack needs many more rounds of the solver for its weight to reach the floor. It gets as
// many as the number of awake bodies leaves time for.
void physics_expect_stacks(Physics *physics, bool expected);
// Files new sleeping bodies in the trees, which the next query would otherwise do. After it,
// queries leave the world exactly as it is, so that drawing cannot change a round's course.
void physics_tidy(Physics *physics);

// Such as "3.24 double".
const char *physics_version(void);

// Shapes last as long as the world.
ShapeId physics_shape_create(Physics *physics, const Convex *convexes, int count);

// The same for a body that may roll about. Its cylinders get flat sides: Bullet finds a true one's
// contacts an end at a time, and the stale end drives it along the floor for ever.
ShapeId physics_shape_create_rolling(Physics *physics, const Convex *convexes, int count);

// For scenery alone. The shell has to outlast the world.
ShapeId physics_shape_create_shell(Physics *physics, const Shell *shell);

// How far inside the shape its own origin is; zero for a ring or a chair.
float physics_shape_depth(const Physics *physics, ShapeId id);

// Along a unit direction. A slanted hull reaches a little further than its points, by its margin.
float physics_shape_reach(const Physics *physics, ShapeId id, vec3s direction);

// Moves and resizes a piece that was created as a sphere. Set piece 0 last: that is when the
// shape is measured again.
void physics_shape_set_sphere(Physics *physics, ShapeId id, int piece, vec3s centre,
                              float radius_m);

typedef struct {
    Pose pose;
    ShapeId shape;
    PhysicsLayer layer;
    int tag;          // the caller's own number for it
    double volume_m3; // only for filters
} BodyDef;

// How a body differs from the usual.
typedef struct {
    float friction;   // multiplies the usual
    float bounce;     // the share of its speed with which a prop comes back off it
    float opens_at_m; // these two are for filters
    bool is_platform;
} BodyTraits;
static const BodyTraits BODY_USUAL_TRAITS = {1, 0, 0, false};

typedef struct {
    vec3s at, axis; // in the body's frame
} Hinge;

// How an awake body behaves.
typedef struct {
    float mass;
    float inertia_scale; // 0 stops it from turning
    float gravity;       // m/s², downward
    float friction;
    float linear_damping, angular_damping;
    double passes_through_m3; // it ignores bodies of this volume or less
    const Hinge *hinge;       // or NULL
    Pose hung_at;             // the pose in which the hinge was fixed to the world
} Dynamics;

typedef struct {
    vec3s linear, angular;
} Velocity;

BodyId physics_body_create(Physics *physics, const BodyDef *def);
void physics_body_destroy(Physics *physics, BodyId id);

void physics_body_set_traits(Physics *physics, BodyId id, BodyTraits traits);
// Wakes the body, or changes the behaviour of one that is awake.
void physics_body_wake(Physics *physics, BodyId id, const Dynamics *dynamics);
void physics_body_sleep(Physics *physics, BodyId id);

Pose physics_body_pose(const Physics *physics, BodyId id);
Bounds physics_body_bounds(const Physics *physics, BodyId id);
// Of a sleeping body, how it carries.
Velocity physics_body_velocity(const Physics *physics, BodyId id);

// For a sleeping body. Whatever is awake and in its way is pushed out of it.
void physics_body_place(Physics *physics, BodyId id, Pose pose);

// For a sleeping body too: what touches it is carried as if it moved like this.
void physics_body_set_carrying(Physics *physics, BodyId id, Velocity velocity);
// For awake bodies.
void physics_body_move(Physics *physics, BodyId id, vec3s position);
void physics_body_set_velocity(Physics *physics, BodyId id, Velocity velocity);

// Which bodies a query sees. The fields after `layers` leave nothing out while they are zero.
typedef struct {
    unsigned layers;
    double over_m3, up_to_m3;
    double loose_over_m3; // a further floor, for loose props alone
    float wider_than_m;   // leaves out pieces as slender as a table's leg
    BodyId except;
    float gates_open_to_m; // leaves out bodies that open at this size or less
    bool skips_platforms;
    // One more than the tag of some scenery. If that is a shell, physics_near gives only its
    // borders and
    // its steep faces, hidden or not.
    int steep_only_of;
} Filter;

typedef struct {
    PhysicsLayer layer;
    int tag;
    vec3s point;      // on the body
    vec3s normal;     // out of the body
    float distance_m; // from the query's point (negative inside), or travelled by a cast
    int island;       // of a shell, from 1; 0 for a convex piece
    bool from_behind; // it is on the back of a shell's triangle
} Hit;

// Valid until the next query that returns a list.
typedef struct {
    const Hit *items;
    int count;
} Hits;

// The nearest point of each convex piece within `radius_m`, in order of layer and then tag.
// Of a shell, each point that is nearer than the surface round it.
Hits physics_near(Physics *physics, vec3s point, float radius_m, Filter filter);

// Each body whose bounding box overlaps, in the same order; only `layer` and `tag` are set.
Hits physics_in_bounds(Physics *physics, Bounds bounds, Filter filter);

// Moves a sphere (a ray, at radius 0) and gives the first thing that it meets. Something that it
// already touches stops it only if it moves further in; a ray that starts inside stops at once.
bool physics_cast(Physics *physics, vec3s from, vec3s to, float radius_m, Filter filter, Hit *hit);

// Everything that the same sphere would meet on the whole way.
Hits physics_cast_all(Physics *physics, vec3s from, vec3s to, float radius_m, Filter filter);

// The gap between a shape and the nearest body, negative where they overlap; `within_m` at most.
float physics_clearance(Physics *physics, ShapeId id, Pose pose, float within_m, Filter filter);

// The points at which bodies pressed on each other in the last step; `distance_m` is the gap.
Hits physics_contacts(Physics *physics);

// How many bodies are in Bullet's world, awake or standing beside one that is.
int physics_live_count(const Physics *physics);

#ifdef __cplusplus
}
#endif
