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

typedef enum { PROP_DORMANT, PROP_AWAKE, PROP_STUCK } PropState;

typedef struct {
    Pose pose;           // while it is stuck, where it was picked up
    Placement placement; // also its kind and its tint
    BodyId body;
    PropState state;
    int awake_slot;   // in Sim.awake
    int carrier;      // the ball that it is stuck to
    int stuck_before; // the prop that this ball took before it
    int sticky_from;  // a tick
    int rover;        // counted from 1 in Sim.rovers; 0 for one that never moves by itself
    bool disturbed;   // it has left its place
} Prop;

typedef struct {
    Pose previous;
    Pose anchor; // where it was when it last counted as moving
    int prop;
    int still_ticks;
} AwakeProp;

typedef enum { ROVER_LIMP, ROVER_FOLLOWING, ROVER_WANDERING } RoverMode;

// A straight walk of its centre. It stands at `to` once that is over.
typedef struct {
    vec3s from, to;
    float from_heading_rad, heading_rad; // of its back
    int began, ends;                     // ticks
    bool runs;
} Stroll;

// A prop that moves by itself. Unless it is limp, its prop is dormant, and is carried along.
typedef struct {
    Stroll stroll;
    Habit habit;
    vec3s haunt;   // what it wanders round
    float start_m; // along its path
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
    vec3s focus;    // the ball's centre, without the shaking of its lumps
    int held_ticks; // until it follows again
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
} Surroundings;

typedef struct {
    int air_ticks;
    vec3s ground_normal; // these two are kept through a hop
    float ground_y;
    int push_ticks; // against something that it could climb
    int dash_ticks; // counts down through the dash and the rest after it
    int quick_turn_ticks;
    int bump_ticks; // until the next bump can count
    int lifted_by;  // an updraught in Sim.landmarks, counted from 1; 0 for none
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
} Ball;

// An altar, a barrier or a finish.
typedef struct {
    Feature feature;
    int piece;  // of the level's scenery
    int opened; // the tick on which a barrier yielded; 0 while it stands
    BodyId body;
    ShapeId shape;
} Landmark;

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
    X(GIFT, "gift")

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
    float strength; // of a bump: its speed as a share of top speed
    int other;      // the rival, the landmark or the gift, by its place in the round's list
} Event;

typedef enum { OUTCOME_PLAYING, OUTCOME_WON, OUTCOME_TIMEOUT } Outcome;

typedef struct {
    ShapeId shape; // of its props
    float core_m;  // the radius of a sphere about its centre that is wholly inside it
    int prop_count;
    bool is_goal;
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
    Party party;
    uint64_t seed;
    Random random;
    Physics *physics;
    int tick;
    Outcome outcome;
    Ball balls[SIM_MAX_BALLS];
    LIST(Prop) props;
    LIST(AwakeProp) awake;
    LIST(Rover) rovers;
    LIST(int) close_rovers; // those that a ball may be about to touch
    KindState *kinds;       // numbered like the level's
    LIST(int) ladder;       // the kinds that have props, smallest first
    LIST(Landmark) landmarks;
    int opened_count;
    int finisher; // the ball that crossed the finish, counted from 1
    LIST(Gift) gifts;
    Physics *gift_physics; // a world of their own, made for the first
    Arena gift_arena;
    int props_left;
    int goal_count, goal_left;
    float lowest_y;       // of the world
    LIST(Event) events;   // of the last tick
    LIST(Hit) touched;    // working space
    LIST(Bounds) vacated; // by props taken this tick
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
