#include "planner/proof/faults.h"

#include "sim/props.h"
#include "sim/rovers.h"
#include "sim/scenery.h"

static const struct {
    float overlap_share, float_share; // 1 mm and 4 mm for an 18 cm ball
    float ball_overlap_d;             // a rug under the ball's `at` is no fault
    float rover_dip_share;
    int drop_steps;         // so that a thin prop does not pass through a thin shelf
    int crowd, many_faults; // from this many neighbours or faults, cores are compared first
    int work_per_prop, least_work, work_per_overlap; // in neighbours
} TUNING = {.overlap_share = 1 / 180.0f,
            .float_share = 4 / 180.0f,
            .ball_overlap_d = 0.1f,
            .rover_dip_share = 0.05f,
            .drop_steps = 4,
            .crowd = 32,
            .many_faults = 200,
            .work_per_prop = 60,
            .least_work = 1000000,
            .work_per_overlap = 500};

enum { PROPS = PHYSICS_FIXED | PHYSICS_LOOSE, EVERYTHING = PHYSICS_SCENERY | PROPS };

typedef struct {
    const Sim *sim;
    int index;
    const Prop *prop;
    float size_m;
} CheckedProp;

static Filter others(const CheckedProp *subject, unsigned layers) {
    return (Filter){.layers = layers, .except = subject->prop->body};
}

static float depth_m(const CheckedProp *subject, unsigned layers, float lowered_m) {
    Pose pose = subject->prop->pose;
    pose.position.y -= lowered_m;
    return -physics_clearance(subject->sim->physics,
                              subject->sim->kinds[subject->prop->placement.kind].shape, pose, 0,
                              others(subject, layers));
}

// At least this deep, for far less work than depth_m.
static float core_depth_m(const CheckedProp *subject, Hits neighbours) {
    const Sim *sim = subject->sim;
    float deepest_m = 0;
    LIST_EACH (hit, neighbours) {
        const Prop *other = &sim->props.items[hit->tag];
        float cores_m = sim->kinds[subject->prop->placement.kind].core_m +
                        sim->kinds[other->placement.kind].core_m;
        deepest_m = fmaxf(deepest_m, cores_m - glms_vec3_distance(subject->prop->pose.position,
                                                                  other->pose.position));
    }
    return deepest_m;
}

// From its lowest point down to whatever is below its centre.
static float drop_m(const CheckedProp *subject, float farthest_m) {
    Pose pose = subject->prop->pose;
    float reach_m = kind_reach(sim_kind_of(subject->sim, subject->index),
                               rotate_back(pose.rotation, v3(0, -1, 0)));
    Hit hit;
    return physics_cast(subject->sim->physics, pose.position,
                        v3_along(pose.position, V3_UP, -reach_m - farthest_m), 0,
                        others(subject, EVERYTHING), &hit)
               ? hit.distance_m - reach_m
               : INFINITY;
}

// Touching a wall or carrying another prop is not enough: going down must press it into something.
static bool is_supported(const CheckedProp *subject) {
    float allowed_m = TUNING.float_share * subject->size_m, step_m = allowed_m / TUNING.drop_steps;
    if (fabsf(drop_m(subject, allowed_m)) <= allowed_m)
        return true;
    float resting_m = depth_m(subject, EVERYTHING, 0);
    for (int step = 1; step <= TUNING.drop_steps; step++) {
        if (depth_m(subject, EVERYTHING, step * step_m) > resting_m + step_m / 10)
            return true;
    }
    return false;
}

// Returns the work that it took.
static int check_prop(Faults *faults, const Sim *sim, int index) {
    CheckedProp subject = {
        sim, index, &sim->props.items[index],
        fmaxf((float)sim->level->ball.diameter_m, sim_kind_of(sim, index)->radius_m)};
    float allowed_m = TUNING.overlap_share * subject.size_m;
    Hits neighbours =
        physics_in_bounds(sim->physics, physics_body_bounds(sim->physics, subject.prop->body),
                          others(&subject, PROPS));
    Fault fault = {FAULT_IN_PROP, index, 0};
    int work = 1 + neighbours.count;
    if (neighbours.count > TUNING.crowd || faults->list.count > TUNING.many_faults)
        fault.amount_m = core_depth_m(&subject, neighbours);
    if (neighbours.count > 0 && fault.amount_m <= allowed_m) {
        fault.amount_m = depth_m(&subject, PROPS, 0);
        work += fault.amount_m > allowed_m ? TUNING.work_per_overlap : 0;
    }
    // A fixed prop, a hinged one or a platform may be sunk in the ground, or hang in the air.
    // Others are lifted clear of the floor first, since shapes that just touch are the slowest to
    // measure.
    // What moves by itself is stiff, and dips a little into ground that curves.
    float sinks_m = rovers_find(sim, index)
                        ? TUNING.rover_dip_share * bounds_size(sim_kind_of(sim, index)->bounds).y
                        : 0;
    bool loose = !subject.prop->placement.fixed && !props_hinge(sim, index) &&
                 !rovers_is_platform(sim, index);
    if (loose && fault.amount_m <= allowed_m &&
        depth_m(&subject, PHYSICS_SCENERY, -allowed_m - sinks_m) > 0)
        fault = (Fault){FAULT_IN_SCENERY, index, depth_m(&subject, PHYSICS_SCENERY, 0)};

    // Terrain has no inside to overlap.
    float buried_m = level_depth_under_terrain(sim->level, subject.prop->pose.position);
    if (loose && fault.amount_m <= allowed_m && buried_m > 0)
        fault = (Fault){FAULT_IN_SCENERY, index, buried_m + sim_kind_of(sim, index)->bounds.max.y};
    if (fault.amount_m > allowed_m) {
        LIST_PUSH(faults->list, fault);
    } else if (loose && !is_supported(&subject)) {
        float fall_m = drop_m(&subject, fmaxf(subject.prop->pose.position.y - sim->lowest_y, 0));
        LIST_PUSH(faults->list, (Fault){FAULT_FLOATS, index, fmaxf(fall_m, 0)});
    }
    return work;
}

// Where the file puts it: the round itself has already pushed it out of what it could.
static void check_ball(Faults *faults, const Sim *sim) {
    float radius_m = (float)sim->level->ball.diameter_m / 2;
    vec3s centre = v3_along(sim->level->ball.at, V3_UP, radius_m);
    Filter filter = {.layers = EVERYTHING};
    Fault deepest = {FAULT_IN_SCENERY, NO_PROP, 0};
    Hits hits = physics_near(sim->physics, centre, radius_m, filter);
    LIST_EACH (hit, hits) {
        if (radius_m - hit->distance_m > deepest.amount_m)
            deepest = (Fault){hit->layer == PHYSICS_SCENERY ? FAULT_IN_SCENERY : FAULT_IN_PROP,
                              NO_PROP, radius_m - hit->distance_m};
    }
    Hit ground;
    if (level_depth_under_terrain(sim->level, centre) > 0)
        LIST_PUSH(faults->list, (Fault){FAULT_IN_SCENERY, NO_PROP,
                                        fmaxf(sim->start.y - sim->level->ball.at.y, radius_m)});
    else if (deepest.amount_m > TUNING.ball_overlap_d * 2 * radius_m)
        LIST_PUSH(faults->list, deepest);
    else if (!physics_cast(sim->physics, centre, v3(centre.x, sim->lowest_y - radius_m, centre.z),
                           radius_m / 2, filter, &ground))
        LIST_PUSH(faults->list, (Fault){FAULT_FLOATS, NO_PROP, INFINITY});
}

void faults_find(Faults *faults, const Sim *sim) {
    faults->list.count = 0;
    check_ball(faults, sim);
    // Scatter has made sure of its own props.
    int listed = sim->level->props.count, prop = 0;
    for (int work = TUNING.least_work + TUNING.work_per_prop * listed; prop < listed && work > 0;
         prop++) {
        if (!scenery_stands_for(sim, &sim->props.items[prop]))
            work -= check_prop(faults, sim, prop);
    }
    faults->unchecked = listed - prop;
}

void faults_destroy(Faults *faults) {
    LIST_FREE(faults->list);
}
