#include "planner/proof/proof.h"

#include "planner/paths/course.h"
#include "sim/missions.h"
#include "sim/outcome.h"
#include "sim/sim.h"
#include "sim/sticking.h"

#include <string.h>

// A unit of work is one query of the world, and takes about a microsecond.
static const struct {
    double coarse_stage, fine_stage; // a gap may be misjudged by this much of the ball's size
    int fine_under_work;             // a level that took less is tried again in fine stages
    int most_work, spare_work;
    int spare_work_among_many, retry_work_among_many;
    int most_tries;
    float same_home_d, leeway, buried_slack_d;
} TUNING = {.coarse_stage = 1.1,
            .fine_stage = 1.02,
            .fine_under_work = 80000,
            .most_work = 4000000,
            .spare_work = 900000,
            .spare_work_among_many = 150000,
            .retry_work_among_many = 700000,
            .most_tries = 16,
            .same_home_d = 4,
            .leeway = 1.06f,
            .buried_slack_d = 0.01f};

enum { MOST_HOMES = 8 };

typedef struct {
    const Sim *sim;
    Approach approach;
    float *urgent_m;
    int homes[MOST_HOMES], home_count;
    Ascent last;
    int count;
} Tries;

static bool is_goal(const Sim *sim, int prop) {
    return sim->kinds[sim->props.items[prop].placement.kind].is_goal;
}

static Fate fate_in(const Ascent *ascent, const Sim *sim, int prop) {
    const PropStory *story = &ascent->props.items[prop];
    if (story->taken_m)
        return FATE_HAD;
    if (missions_forbid(sim, sim->props.items[prop].placement.kind) && !is_goal(sim, prop))
        return FATE_FORBIDDEN;
    if (sim_kind_of(sim, prop)->volume_m3 > sticking_limit_m3(sim->rules, ascent->volume_m3))
        return FATE_TOO_BIG;
    return story->offered ? FATE_OUTGROWN : FATE_OUT_OF_REACH;
}

Fate proof_fate(const Proof *proof, const Sim *sim, int prop) {
    Fate fate = fate_in(&proof->ascent, sim, prop);
    bool is_ignored =
        sim_kind_of(sim, prop)->volume_m3 <= sticking_floor_m3(sim, proof->ascent.volume_m3);
    return fate > FATE_TOO_BIG && proof->ascent.won && is_ignored ? FATE_IGNORED : fate;
}

// It first leaves the room that a real, lumpy ball needs to get out again, and then less and less.
// Returns whether anything changed.
static bool hurry_for_the_outgrown(Tries *tries, const Ascent *last) {
    bool any = false;
    for (int prop = 0; prop < tries->sim->props.count; prop++) {
        float *urgent_m = &tries->urgent_m[prop], closes_m = last->props.items[prop].last_found_m;
        if (fate_in(last, tries->sim, prop) != FATE_OUTGROWN || isinf(*urgent_m))
            continue;
        *urgent_m = !*urgent_m ? closes_m / (TUNING.leeway * TUNING.leeway)
                    : *urgent_m * TUNING.leeway * 1.001f < closes_m ? *urgent_m * TUNING.leeway
                                                                    : INFINITY;
        any = true;
    }
    return any;
}

static bool was_home(const Tries *tries, int prop) {
    const Sim *sim = tries->sim;
    for (int i = 0; i < tries->home_count; i++) {
        if (glms_vec3_distance(sim->props.items[prop].pose.position,
                               sim->props.items[tries->homes[i]].pose.position) <
            TUNING.same_home_d * sim->balls[0].diameter_m)
            return true;
    }
    return false;
}

// Moves house to the best prop that the ball once stood beside and never had.
static bool try_another_home(Tries *tries, const Ascent *last) {
    const Sim *sim = tries->sim;
    int best = NO_PROP;
    for (int prop = 0; prop < sim->props.count; prop++) {
        if (last->props.items[prop].taken_m || !last->props.items[prop].missed_m ||
            was_home(tries, prop))
            continue;
        int by_goal = best == NO_PROP ? 1 : is_goal(sim, prop) - is_goal(sim, best);
        if (by_goal > 0 ||
            (by_goal == 0 && sim_kind_of(sim, prop)->volume_m3 > sim_kind_of(sim, best)->volume_m3))
            best = prop;
    }
    if (best == NO_PROP || tries->home_count == MOST_HOMES)
        return false;
    tries->approach.home_prop = tries->homes[tries->home_count++] = best;
    memset(tries->urgent_m, 0, (size_t)sim->props.count * sizeof(float));
    return true;
}

// Every corner of it is inside scenery that stays, so no order of play can get it.
static bool is_buried(const Sim *sim, int index) {
    const Prop *prop = &sim->props.items[index];
    Bounds box = sim_kind_of(sim, index)->bounds;
    Filter lasting = {.layers = PHYSICS_SCENERY, .gates_open_to_m = INFINITY};
    for (int corner = 0; corner < 8; corner++) {
        vec3s point = pose_apply(prop->pose, v3((corner & 1 ? box.max : box.min).x,
                                                (corner & 2 ? box.max : box.min).y,
                                                (corner & 4 ? box.max : box.min).z));
        if (level_depth_under_terrain(sim->level, point) == 0 &&
            physics_near(sim->physics, point,
                         TUNING.buried_slack_d * (float)sim->level->ball.diameter_m, lasting)
                    .count == 0)
            return false;
    }
    // A flat prop lies wholly within that slack of the floor.
    return level_depth_under_terrain(sim->level, prop->pose.position) > 0 ||
           physics_near(sim->physics, prop->pose.position, 0, lasting).count > 0;
}

static bool was_missed(const Ascent *ascent, const Sim *sim, int prop) {
    return fate_in(ascent, sim, prop) >= FATE_OUT_OF_REACH && !is_buried(sim, prop);
}

static bool left_any_small_prop(const Ascent *ascent, const Sim *sim) {
    for (int prop = 0; prop < sim->props.count; prop++) {
        if (was_missed(ascent, sim, prop))
            return true;
    }
    return false;
}

// Keeps the try if it got further than the best.
static void try_once(Tries *tries, Ascent *best) {
    const Approach approach = tries->approach;
    ascent_run(&tries->last, tries->sim, &approach);
    tries->approach.most_work -= tries->last.work;
    tries->count++;
    if (tries->last.won ||
        (!tries->last.cut_short && tries->last.volume_m3 > best->volume_m3 * (1 + 1e-9))) {
        PropStory *stories = best->props.items;
        memcpy(stories, tries->last.props.items, (size_t)best->props.count * sizeof *stories);
        *best = tries->last;
        best->props.items = stories;
    }
    best->cut_short |= tries->last.cut_short;
}

static bool may_try_again(const Tries *tries, const Ascent *best) {
    return !best->won && !best->cut_short && tries->count < TUNING.most_tries;
}

// Returns whether any was new.
static bool hurry_for_all_that_was_missed(Tries *tries, const Ascent *last) {
    bool any = false;
    for (int prop = 0; prop < tries->sim->props.count; prop++) {
        if (!tries->urgent_m[prop] && was_missed(last, tries->sim, prop)) {
            tries->urgent_m[prop] = INFINITY;
            any = true;
        }
    }
    return any;
}

// Returns whether a chosen order won. `best` is left with the try that got furthest.
static bool try_with_care(Ascent *best, const Sim *sim, Approach approach) {
    Tries tries = {sim, approach,
                   .urgent_m = memory_zeroed((size_t)sim->props.count, sizeof(float))};
    tries.approach.urgent_m = tries.urgent_m;
    tries.approach.spare_work = 0;
    // In a level too large to survey whole, it is quicker to look only for what was missed.
    bool is_large = !best->saw_all;
    for (const Ascent *last = best;
         is_large && may_try_again(&tries, best) && hurry_for_all_that_was_missed(&tries, last);
         last = &tries.last)
        try_once(&tries, best);

    memset(tries.urgent_m, 0, (size_t)sim->props.count * sizeof(float));
    hurry_for_the_outgrown(&tries, best);
    tries.approach.exhaustive = true;
    for (bool has_idea = true; has_idea && may_try_again(&tries, best);) {
        try_once(&tries, best);
        has_idea =
            hurry_for_the_outgrown(&tries, &tries.last) || try_another_home(&tries, &tries.last);
    }
    LIST_FREE(tries.last.props);
    free(tries.urgent_m);
    return best->won;
}

// Returns whether it needed care.
static bool climb(Ascent *ascent, const Sim *sim, Approach approach) {
    approach.home_prop = NO_PROP;
    approach.stage_growth = TUNING.coarse_stage;
    approach.most_work = TUNING.most_work;
    ascent_run(ascent, sim, &approach);
    if (ascent->work < TUNING.fine_under_work && sim->props.count < PROOF_MANY_PROPS) {
        approach.stage_growth = TUNING.fine_stage;
        ascent_run(ascent, sim, &approach);
    }
    if (ascent->won || approach.needs_no_props || ascent->cut_short ||
        !left_any_small_prop(ascent, sim))
        return false;
    if (sim->props.count >= PROOF_MANY_PROPS)
        approach.most_work = TUNING.retry_work_among_many;
    return try_with_care(ascent, sim, approach);
}

// A copy of the round, with every barrier open that the ball can open as it starts. NULL where the
// level has none.
static Sim *opened_copy(const Sim *sim, CourseVerdict *verdict) {
    Sim *copy =
        sim->landmarks.count == 0
            ? NULL
            : sim_create(sim->level, &(SimSettings){sim->rules, sim->tuning, sim->seed, sim->party},
                         &(Error){""});
    if (copy)
        *verdict = course_run(copy, sim->balls[0].volume_m3);
    return copy;
}

bool proof_wins_with(const Sim *sim, int extra_kind, int extra_count) {
    Ascent ascent = {0};
    Sim *opened = opened_copy(sim, &(CourseVerdict){0});
    climb(&ascent, opened ? opened : sim,
          (Approach){.extra_kind = extra_kind, .extra_count = extra_count});
    sim_destroy(opened);
    LIST_FREE(ascent.props);
    return ascent.won;
}

static double props_needed_m3(const Sim *sim, double from_m3, double diameter_m) {
    return (sphere_volume(diameter_m) - from_m3) / sim->rules.growth;
}

static void add_rung(Proof *proof, const Sim *sim, int kind, double diameter_m) {
    if (diameter_m <= sim->balls[0].diameter_m)
        return;
    ProofRung rung = {kind, diameter_m, props_needed_m3(sim, sim->balls[0].volume_m3, diameter_m),
                      0, diameter_m <= sim_goal_diameter(sim)};
    LIST_PUSH(proof->rungs, rung);
}

// Each prop counts toward every rung above the size at which it was first on offer.
static void weigh_rungs(Proof *proof, const Sim *sim) {
    ProofRung *rungs = proof->rungs.items;
    for (int prop = 0; prop < sim->props.count; prop++) {
        const PropStory *story = &proof->ascent.props.items[prop];
        double volume_m3 = sim_kind_of(sim, prop)->volume_m3;
        double from_m = fmax(story->first_found_m, sticking_diameter_for(sim->rules, volume_m3));
        int low = 0, high = proof->rungs.count;
        while (low < high) {
            int middle = (low + high) / 2;
            if (rungs[middle].diameter_m > from_m)
                high = middle;
            else
                low = middle + 1;
        }
        if (story->offered && low < proof->rungs.count)
            rungs[low].offered_m3 += volume_m3;
    }
    proof->tightest = -1;
    for (int i = 0; i < proof->rungs.count; i++) {
        rungs[i].offered_m3 += i ? rungs[i - 1].offered_m3 : 0;
        // Beyond a dead end nothing is on offer, which says nothing more.
        bool reached = i == 0 || rungs[i - 1].diameter_m <= proof->max_diameter_m;
        if (rungs[i].required && reached &&
            (proof->tightest < 0 ||
             proof_margin(&rungs[i]) < proof_margin(&rungs[proof->tightest])))
            proof->tightest = i;
    }
}

static void list_rungs(Proof *proof, const Sim *sim) {
    double goal_m = sim->rules.goal_diameter_m;
    LIST_EACH (kind, sim->ladder) {
        double diameter_m =
            sticking_diameter_for(sim->rules, sim->level->kinds.items[*kind].volume_m3);
        if (goal_m > 0 && diameter_m > goal_m) {
            add_rung(proof, sim, -1, goal_m);
            goal_m = 0;
        }
        add_rung(proof, sim, *kind, diameter_m);
    }
    add_rung(proof, sim, -1, goal_m);
    weigh_rungs(proof, sim);
}

// The largest prop that would stick and was never had.
static int most_missed_prop(const Proof *proof, const Sim *sim, bool goal_only) {
    int best = NO_PROP;
    for (int prop = 0; prop < sim->props.count; prop++) {
        if (proof_fate(proof, sim, prop) >= FATE_OUT_OF_REACH &&
            (!goal_only || is_goal(sim, prop)) &&
            (best == NO_PROP ||
             sim_kind_of(sim, prop)->volume_m3 > sim_kind_of(sim, best)->volume_m3))
            best = prop;
    }
    return best;
}

static DeadEnd find_dead_end(const Proof *proof, const Sim *sim) {
    const ProofRung *next = NULL;
    LIST_EACH (rung, proof->rungs) {
        if (!next && rung->required && rung->diameter_m > proof->max_diameter_m)
            next = rung;
    }
    int prop = most_missed_prop(proof, sim, !next);
    if (next)
        return (DeadEnd){DEAD_END_TOO_SMALL, next->kind, prop,
                         props_needed_m3(sim, proof->ascent.volume_m3, next->diameter_m)};
    if (prop != NO_PROP)
        return (DeadEnd){DEAD_END_OUT_OF_REACH, sim->props.items[prop].placement.kind, prop, 0};
    return (DeadEnd){DEAD_END_NONE, -1, NO_PROP, 0};
}

// A ball that has grown may get where it could not at first.
static void judge_course(Proof *proof, Sim *opened, CourseVerdict verdict) {
    if (!verdict.finished && proof->ascent.volume_m3 > opened->balls[0].volume_m3)
        verdict.finished = course_run(opened, proof->ascent.volume_m3).finished;
    int kind =
        verdict.blocked_by == NO_LANDMARK
            ? -1
            : opened->level->scenery.items[opened->landmarks.items[verdict.blocked_by].piece].kind;
    proof->winnable = verdict.finished;
    proof->dead_end = verdict.finished ? (DeadEnd){DEAD_END_NONE, -1, NO_PROP, 0}
                                       : (DeadEnd){DEAD_END_NO_WAY, kind, NO_PROP, 0};
}

// With each pickup the largest that sticks, of those that the ball has ever had.
static double volume_on_few_m3(const Proof *proof, const Sim *sim) {
    int *had = memory_zeroed((size_t)sim->level->kinds.count, sizeof *had);
    for (int prop = 0; prop < sim->props.count; prop++)
        had[sim->props.items[prop].placement.kind] += proof->ascent.props.items[prop].taken_m > 0;
    double volume_m3 = sim->balls[0].volume_m3;
    for (int picked = 0, rung = sim->ladder.count - 1;
         picked < sim->level->mission.count && rung >= 0; rung--) {
        int kind = sim->ladder.items[rung];
        double each_m3 = sim->level->kinds.items[kind].volume_m3;
        if (had[kind] == 0 || each_m3 > sticking_limit_m3(sim->rules, volume_m3))
            continue;
        had[kind]--;
        picked++;
        volume_m3 += sim->rules.growth * each_m3;
        rung = sim->ladder.count;
    }
    free(had);
    return volume_m3;
}

static void judge_few(Proof *proof, const Sim *sim) {
    proof->max_diameter_m = sphere_diameter(volume_on_few_m3(proof, sim));
    proof->winnable = proof->max_diameter_m >= sim_goal_diameter(sim);
    if (!proof->winnable)
        proof->dead_end = (DeadEnd){DEAD_END_TOO_FEW, -1, NO_PROP, 0};
}

void proof_run(Proof *proof, const Sim *sim) {
    CourseVerdict verdict = {0};
    Sim *opened = opened_copy(sim, &verdict);
    proof->needs_care = climb(&proof->ascent, opened ? opened : sim,
                              (Approach){.needs_no_props = verdict.finished,
                                         .spare_work = sim->props.count < PROOF_MANY_PROPS
                                                           ? TUNING.spare_work
                                                           : TUNING.spare_work_among_many});
    proof->winnable = proof->ascent.won;
    proof->max_diameter_m = sphere_diameter(proof->ascent.volume_m3);
    proof->rungs.count = 0;
    list_rungs(proof, sim);
    proof->dead_end =
        proof->winnable ? (DeadEnd){DEAD_END_NONE, -1, NO_PROP, 0} : find_dead_end(proof, sim);
    if (proof->winnable && missions_type(sim) == MISSION_FEW)
        judge_few(proof, sim);
    if (opened && sim->level->has_finish)
        judge_course(proof, opened, verdict);
    sim_destroy(opened);
}

void proof_destroy(Proof *proof) {
    LIST_FREE(proof->ascent.props);
    LIST_FREE(proof->rungs);
}

float proof_deadline_m(const Proof *proof, const Sim *sim, int prop) {
    const PropStory *story = &proof->ascent.props.items[prop];
    if (!story->taken_m)
        return INFINITY;
    if (story->missed_m && is_goal(sim, prop))
        return story->last_found_m;
    return story->hurried || proof->ascent.moved_house ? story->taken_m : INFINITY;
}
