#include "coach/proof.h"

#include "sim/round.h"
#include "sim/sticking.h"

#include <string.h>

static const struct {
    double coarse_stage, fine_stage; // a gap may be misjudged by this much of the ball's size
    int fine_under_work;             // a level that took less is tried again in fine stages
    int spare_work, retry_under_work;
    int most_tries;
    float same_home_d, leeway;
} TUNING = {1.1, 1.02, 80000, 400000, 1000000, 8, 4, 1.06f};

enum { MOST_HOMES = 8 };

typedef struct {
    const Sim *sim;
    Approach approach;
    float *urgent_m;
    int homes[MOST_HOMES], home_count;
} Tries;

static bool is_goal(const Sim *sim, int prop) {
    return sim->kinds[sim->props.items[prop].home.kind].is_goal;
}

static Fate fate_in(const Ascent *ascent, const Sim *sim, int prop) {
    const PropStory *story = &ascent->props.items[prop];
    if (story->taken_m)
        return FATE_HAD;
    if (sim_kind_of(sim, prop)->volume_m3 > sticking_limit_m3(sim->rules, ascent->volume_m3))
        return FATE_TOO_BIG;
    return story->offered ? FATE_OUTGROWN : FATE_OUT_OF_REACH;
}

Fate proof_fate(const Proof *proof, const Sim *sim, int prop) {
    return fate_in(&proof->ascent, sim, prop);
}

// It first allows the time that a real ball needs to get out again, and then, for the goal's sake,
// none. Returns whether anything changed.
static bool hurry_for_the_outgrown(Tries *tries, const Ascent *last) {
    bool any = false;
    for (int prop = 0; prop < tries->sim->props.count; prop++) {
        float *urgent_m = &tries->urgent_m[prop];
        if (fate_in(last, tries->sim, prop) != FATE_OUTGROWN || isinf(*urgent_m) ||
            (*urgent_m && !is_goal(tries->sim, prop)))
            continue;
        *urgent_m = *urgent_m ? INFINITY : last->props.items[prop].last_found_m / TUNING.leeway;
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

static bool left_any_small_prop(const Ascent *ascent, const Sim *sim) {
    for (int prop = 0; prop < sim->props.count; prop++) {
        if (fate_in(ascent, sim, prop) >= FATE_OUT_OF_REACH)
            return true;
    }
    return false;
}

// Returns whether a chosen order won. `best` is left with the try that got furthest.
static bool try_with_care(Ascent *best, const Sim *sim, Approach approach) {
    Tries tries = {sim, approach,
                   .urgent_m = memory_zeroed((size_t)sim->props.count, sizeof(float))};
    tries.approach.urgent_m = tries.urgent_m;
    tries.approach.spare_work = 0;
    // In a large level it is quicker first to look only for what was missed.
    tries.approach.exhaustive = best->saw_all;
    hurry_for_the_outgrown(&tries, best);
    for (int prop = 0; !best->saw_all && prop < sim->props.count; prop++)
        tries.urgent_m[prop] = fate_in(best, sim, prop) >= FATE_OUT_OF_REACH ? INFINITY : 0;
    Ascent ascent = {0};
    bool has_idea = true;
    for (int count = 0, work = best->work; has_idea && !best->won && count < TUNING.most_tries &&
                                           (count == 0 || work < TUNING.retry_under_work);
         count++) {
        ascent_run(&ascent, sim, &tries.approach);
        work += ascent.work;
        has_idea = !tries.approach.exhaustive || hurry_for_the_outgrown(&tries, &ascent) ||
                   try_another_home(&tries, &ascent);
        if (!tries.approach.exhaustive) {
            memset(tries.urgent_m, 0, (size_t)sim->props.count * sizeof(float));
            hurry_for_the_outgrown(&tries, &ascent);
        }
        tries.approach.exhaustive = true;
        if (ascent.won || ascent.volume_m3 > best->volume_m3 * (1 + 1e-9)) {
            Ascent worse = *best;
            *best = ascent;
            ascent = worse;
        }
    }
    LIST_FREE(ascent.props);
    free(tries.urgent_m);
    return best->won;
}

// Returns whether it needed care.
static bool climb(Ascent *ascent, const Sim *sim, Approach approach) {
    approach.home_prop = NO_PROP;
    approach.stage_growth = TUNING.coarse_stage;
    ascent_run(ascent, sim, &approach);
    if (ascent->work < TUNING.fine_under_work) {
        approach.stage_growth = TUNING.fine_stage;
        ascent_run(ascent, sim, &approach);
    }
    return !ascent->won && !ascent->cut_short && left_any_small_prop(ascent, sim) &&
           try_with_care(ascent, sim, approach);
}

bool proof_wins_with(const Sim *sim, int extra_kind, int extra_count) {
    Ascent ascent = {0};
    climb(&ascent, sim, (Approach){.extra_kind = extra_kind, .extra_count = extra_count});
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
                      0, diameter_m <= round_goal_diameter(sim)};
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
        return (DeadEnd){DEAD_END_OUT_OF_REACH, sim->props.items[prop].home.kind, prop, 0};
    return (DeadEnd){DEAD_END_NONE, -1, NO_PROP, 0};
}

void proof_run(Proof *proof, const Sim *sim) {
    proof->needs_care = climb(&proof->ascent, sim, (Approach){.spare_work = TUNING.spare_work});
    proof->winnable = proof->ascent.won;
    proof->max_diameter_m = sphere_diameter(proof->ascent.volume_m3);
    proof->rungs.count = 0;
    list_rungs(proof, sim);
    proof->dead_end =
        proof->winnable ? (DeadEnd){DEAD_END_NONE, -1, NO_PROP, 0} : find_dead_end(proof, sim);
}

void proof_destroy(Proof *proof) {
    LIST_FREE(proof->ascent.props);
    LIST_FREE(proof->rungs);
}

float proof_deadline_m(const Proof *proof, const Sim *sim, int prop) {
    const PropStory *story = &proof->ascent.props.items[prop];
    if (!story->taken_m)
        return INFINITY;
    if (proof->needs_care)
        return story->taken_m;
    return story->missed_m && is_goal(sim, prop) ? story->last_found_m : INFINITY;
}
