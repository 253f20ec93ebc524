// Sequential impulses between capsules and things that stand still. It knows nothing of a round.
#pragma once

#include "core/memory.h"
#include "physics/physics.h"

enum { DEBRIS_NO_BODY = -1 };

typedef struct {
    vec3s centre, half_axis; // in the world
    float radius_m, reach_m; // of the capsule, and of the sphere round it
    Velocity velocity;
    vec3s shift; // that takes it out of its overlaps
    float inverse_mass, inverse_inertia;
    int pair_count;
} DebrisBody;

typedef struct {
    int a, b;
    vec3s normal;         // toward `a`
    vec3s arm_a, arm_b;   // from each centre to the point
    vec3s still_velocity; // of the surface, where `b` is DEBRIS_NO_BODY
    float gap_m;
    bool is_hard; // an overlap with it is undone at once

    float least_parting; // m/s along the normal
    float mass, pushed;
    vec3s rubbed;
} DebrisContact;

// The box round a body, with the axis of the sweep first.
typedef struct {
    float from_m[3], to_m[3];
    int body;
} DebrisSpan;

// Starts zeroed, and keeps its memory.
typedef struct DebrisSolver {
    LIST(DebrisBody) bodies;
    LIST(DebrisContact) contacts;
    LIST(DebrisSpan) spans;
} DebrisSolver;

// Where two capsules are nearest, as a contact with all but its bodies' numbers.
DebrisContact debris_solver_meet(const DebrisBody *a, const DebrisBody *b);
// Adds the contacts of the bodies with each other, a bounded number for each.
void debris_solver_find_pairs(DebrisSolver *solver);
// Changes the bodies' velocities and shifts.
void debris_solver_solve(DebrisSolver *solver, float seconds);
void debris_solver_destroy(DebrisSolver *solver);
