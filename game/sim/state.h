// The state of a round. Anyone may read it; only sim/ writes it. Each `previous` is the value a
// tick ago, for drawing between ticks.
#pragma once

#include "core/random.h"
#include "level/level.h"
#include "physics/physics.h"
#include "sim/heap.h"
#include "sim/input.h"
#include "sim/tuning.h"

enum { NO_PROP = -1, NO_LANDMARK = -1, OPEN_SPOTS_KEPT = 32 };

typedef enum { PROP_DORMANT, PROP_AWAKE, PROP_STUCK, PROP_DEBRIS } PropState;

typedef struct {
    Pose pose;           // while it is stuck, where it was picked up
    Placement placement; // also its kind and its tint
    BodyId body;
    PropState state;
    int awake_slot;   // in Sim.awake, or in Sim.debris
    int carrier;      // the ball that it is stuck to
    int stuck_before; // the prop that this ball took before it
    int sticky_from;  // a tick
    int rover;        // counted from 1 in Sim.rovers; 0 for one that never moves by itself
    bool has_moved;   // it is in Sim.moved
    bool disturbed;   // it has left its place
    bool unhinged;    // it was picked up, and has not been put back
    bool heaped;      // it has been debris, and may lie a little inside its neighbours
    bool undermined;  // it is in Sim.undermined
} Prop;

typedef struct {
    Pose previous;
    Pose anchor;      // where it was when it last counted as moving
    vec3s carried;    // the velocity of the platform that it is on
    vec3s checked_at; // where it was at the last look for props that only tremble
    int prop;
    int still_ticks;
    int touched_tick; // by a ball
    int stacked_tick; // on or under another that is awake
} AwakeProp;

// A prop in a collapse too large for Bullet. It has no body, and meets others as a capsule.
typedef struct {
    Pose previous, anchor;
    Velocity velocity;
    int prop;
    int still_ticks, supported_ticks;
    float gravity;
    float inverse_mass, inverse_inertia;
    bool supported; // by something that is not moving
    bool is_buried;
    bool is_wanted; // by a ball that can pick it up
} Debris;

// About a kind's centre, in its frame.
typedef struct {
    vec3s half_axis;
    float radius_m;
} Capsule;

typedef enum { ROVER_LIMP, ROVER_FOLLOWING, ROVER_WANDERING, ROVER_RIDING } RoverMode;

// A straight walk of its centre. It stands at `to` once that is over.
typedef struct {
    vec3s from, to;
    float from_heading_rad, heading_rad; // of its back
    int began, ends;                     // ticks
    bool runs;
} Stroll;

// A prop that moves by itself, or rides on one that follows a path. Unless it is limp, its prop is
// dormant, and is carried along.
typedef struct {
    Stroll stroll;
    Habit habit;
    vec3s haunt;       // what it wanders round
    float start_m;     // along its path
    Pose seat;         // in the frame of its carrier
    int carrier;       // the prop that it rides on
    int first_carrier; // the one that the level put it on, counted from 1
    int rider_count;   // that have ever boarded it
    RoverMode mode;
    int prop;
    int rests_until, calm_until; // ticks: before its next stroll, and before it minds a ball again
    int frights;                 // in a row
    bool is_close;               // it is in Sim.close_rovers
} Rover;

typedef struct {
    Pose pose, previous; // it looks along its own -Z
    float clearance_m;   // the radius of the sphere that it keeps free of solids
    float heading_rad;
    float pitch_rad; // downward, as the player holds it
    float lift_rad;  // added to that, to get out of a squeeze
    float distance_m;
    vec3s focus;     // the ball's centre, without the shaking of its lumps
    float vaulted_m; // how far a long prop holds the ball above that
    int held_ticks;  // until it follows again
    bool bound;
    int bound_prop; // NO_PROP: the ball
    Pose bound_offset;
} Camera;

// What is near the ball and too big to stick.
typedef struct {
    bool on_ground;
    bool roofed; // something is just above it
    Hit ground;
    int obstacle_count;
    Hit obstacles[8]; // steeper than ground; the nearest
    bool has_floor;
    Hit floor; // the ground straight below, as far down as a prop on the ball can reach
    int slope_count;
    Hit slopes[4]; // all the ground that is near, for keeping those props out of
} Surroundings;

typedef struct {
    int air_ticks;
    vec3s ground_normal; // these two are kept through a hop
    float ground_y;
    int push_ticks; // against something that it could climb
    int dash_ticks; // counts down through the dash and the rest after it
    int quick_turn_ticks;
    int bump_ticks;       // until the next bump can count
    int lifted_by;        // an updraught in Sim.landmarks, counted from 1; 0 for none
    int reeling_ticks;    // of little grip, after a bumper or a springy wall
    vec3s sent;           // its velocity going into the last step
    vec3s carried;        // the velocity of the ground, kept through a hop too
    float coast;          // m/s that it has gained on a slope, and keeps for a while
    float vault_radius_m; // that it rolls on while a long prop holds it up; otherwise 0
    bool vault_rising;
    bool pushing, climbing, parked;
} Drive;

typedef struct {
    vec3s open_spots[OPEN_SPOTS_KEPT]; // lowest points, in a ring
    int open_spot_count;
    vec3s stalled_at;
    int stalled_ticks;
    int squeezed_ticks;
} Rescue;

// The character behind the ball. It is only drawn: nothing in the round depends on it.
typedef struct {
    float heading_rad, previous_heading_rad;
    float pace;                      // the ball's, as a share of its top speed
    float strides, previous_strides; // so far
    int flinched, cheered;           // ticks; 0 for not yet
    int idle_from, pushes_from;      // the later one holds
} Pusher;

// How it stands with the other balls.
typedef struct {
    vec3s caught_at;
    int captor;  // the ball that has rolled it up, counted from 1; 0 while it is free
    int free_at; // these two are ticks
    int safe_until;
} Rivalry;

typedef struct {
    Pose pose, previous;
    vec3s velocity;
    bool present;
    double volume_m3;  // the true size, which the rules use and which changes at once
    double diameter_m; // the same
    float radius_m, previous_radius_m; // of the collider and the picture, which ease
    int picked_count;
    int newest_prop;
    int rungs_reached; // in Sim.ladder
    BodyId body;
    ShapeId shape;
    Heap heap;
    Surroundings surroundings;
    Drive drive;
    Rescue rescue;
    Camera camera;
    Pusher pusher;
    Rivalry rivalry;
    Element element;
    int power_until[POWER_COUNT]; // ticks
} Ball;

// An altar, a barrier, a gate or a finish.
typedef struct {
    Feature feature;
    int piece;  // of the level's scenery
    int opened; // the tick on which a barrier or a gate yielded; 0 while it stands
    BodyId body;
    ShapeId shape;
    double volume_m3; // of its body, for filters
} Landmark;

// Scenery that becomes one prop. Until that is first taken, it is a sensor and the scenery is
// solid.
typedef struct {
    int prop; // NO_PROP where the level has removed it, and the scenery stays for good
    int first_piece, last_piece; // of the level's scenery; those of others may be among them
    bool is_taken;
} Assembly;

typedef enum { GIFT_WAITING, GIFT_STUCK, GIFT_GONE } GiftState;

// A drawn prop. It adds nothing to a ball and stops nothing, so the round goes as it would without.
typedef struct {
    Pose pose; // where it lands; or once it is stuck, in the ball's frame and in its radii
    Kind kind;
    GiftState state;
    BodyId body; // in Sim.gift_physics
    int number;  // its giver's own
    int ball;    // that it is meant for, or stuck to
    int tick;    // when it was last dropped, or stuck
    float drop_m;
} Gift;

#define EVENT_TABLE(X)                                                                             \
    X(STICK, "stick")                                                                              \
    X(DROP, "drop")                                                                                \
    X(BUMP, "bump")                                                                                \
    X(LAND, "land")                                                                                \
    X(VAULT, "vault")                                                                              \
    X(MILESTONE, "milestone")                                                                      \
    X(DASH, "dash")                                                                                \
    X(TURN, "turn")                                                                                \
    X(RESCUE, "rescue")                                                                            \
    X(CRY, "cry")                                                                                  \
    X(WON, "won")                                                                                  \
    X(TIMEOUT, "timeout")                                                                          \
    X(TACKLED, "tackled")                                                                          \
    X(CAUGHT, "caught")                                                                            \
    X(FREED, "freed")                                                                              \
    X(ALTAR, "altar")                                                                              \
    X(OPENED, "opened")                                                                            \
    X(GIFT, "gift")                                                                                \
    X(GOAL, "goal")                                                                                \
    X(LOST, "lost")                                                                                \
    X(POWER, "power")

typedef enum {
#define EVENT_CONSTANT(constant, name) EVENT_##constant,
    EVENT_TABLE(EVENT_CONSTANT)
#undef EVENT_CONSTANT
        EVENT_TYPE_COUNT
} EventType;

typedef struct {
    EventType type;
    int ball;
    int prop;       // or NO_PROP
    int kind;       // of a milestone: what has just come within reach
    float strength; // of a bump or a landing: its speed as a share of top speed
    int other;      // the rival, the landmark or the gift, by its place in the round's list
    int gate;       // that was bumped: a landmark, counted from 1
} Event;

typedef enum { OUTCOME_PLAYING, OUTCOME_WON, OUTCOME_TIMEOUT, OUTCOME_LOST } Outcome;

typedef struct {
    ShapeId shape, scenery_shape; // of its props, and of its pieces of scenery
    float core_m; // the radius of a sphere about its centre that is wholly inside it
    Capsule capsule;
    int prop_count, stuck_count;
    bool is_goal, in_family; // the second is the mission's
} KindState;

// Told as each stage of a tick begins, and with NULL at its end, so that it can time them.
typedef struct {
    void (*note_stage)(void *context, const char *stage);
    void *context;
} StageTimer;

typedef struct {
    const Level *level;
    StageTimer stage_timer;
    Rules rules;
    Tuning tuning;
    float walkable_normal_y; // of the steepest ground
    Party party;
    uint64_t seed;
    Random random;
    Physics *physics;
    int tick;
    Outcome outcome;
    Ball balls[SIM_MAX_BALLS];
    LIST(Prop) props;
    LIST(AwakeProp) awake;
    LIST(Debris) debris;
    LIST(int) moved; // props that have ever left their places, or may: the rest need no looking at
    LIST(int) undermined; // dormant props that have lost their support, and wait for room to fall
    struct DebrisSolver *debris_solver; // working space, made for the first collapse
    float exact_within_m; // of a ball, a prop that wakes is Bullet's; beyond, it is debris
    LIST(Rover) rovers;
    LIST(int) close_rovers; // those that a ball may be about to touch
    KindState *kinds;       // numbered like the level's
    LIST(int) ladder;       // the kinds that have props, smallest first
    BodyId *scenery_bodies; // numbered like the level's scenery
    Assembly *assemblies;   // by their number; 0 stands for none
    double least_goal_m3;   // of the props that a goal or a mission names
    LIST(Landmark) landmarks;
    int opened_count;
    int finisher; // the ball that crossed the finish, counted from 1
    LIST(Gift) gifts;
    Physics *gift_physics; // a world of their own, made for the first
    Arena gift_arena;
    int props_left;
    int goal_count, goal_left;
    int goal_spare;    // of those, how many need not be taken
    int goal_tick;     // when the goal was first met; 0 until then
    double goal_at_s;  // the same, by the round's clock
    int stopped_ticks; // for which that clock has stood still
    int resting_ticks; // that the players have let go for, which ends an exact mission
    int decider;       // the prop that ended a mission, or NO_PROP
    vec3s start;    // the first ball's lowest point: the level's, unless that is no place to start
    float lowest_y; // of the world
    LIST(Event) events;   // of the last tick
    LIST(Hit) touched;    // working space
    LIST(Bounds) vacated; // by what has just gone, and may have held props up
    LIST(int) nearby;     // working space
} Sim;

static inline const Kind *sim_kind_of(const Sim *sim, int prop) {
    return &sim->level->kinds.items[sim->props.items[prop].placement.kind];
}

static inline void sim_emit(Sim *sim, EventType type, const Ball *ball, int prop) {
    LIST_PUSH(sim->events, (Event){.type = type, .ball = (int)(ball - sim->balls), .prop = prop});
}

static inline void sim_emit_about(Sim *sim, EventType type, const Ball *ball, int other) {
    sim_emit(sim, type, ball, NO_PROP);
    sim->events.items[sim->events.count - 1].other = other;
}
