#include "planner/proof/remedies.h"

#include "sim/outcome.h"
#include "sim/sticking.h"

// Each remedy is first worked out by volume alone, and then raised by these until the proof agrees.
static const double RAISES[] = {1, 1.15, 1.6};
static const double MOST_RATIO = 1, MOST_GROWTH = 1000;
enum { BISECTIONS = 60, MOST_ADDED = 100000 };

typedef struct {
    Rules rules;
    int kind, count;
} Change;

typedef struct {
    const Sim *sim;
    double *usable_m3; // by kind: of the props that are not known to be out of reach
} Ladder;

static bool wins_by_volume(const Ladder *ladder, Change change) {
    Sim changed = *ladder->sim;
    changed.rules = change.rules;
    double ball_m3 = changed.balls[0].volume_m3;
    LIST_EACH (kind, changed.ladder) {
        double each_m3 = changed.level->kinds.items[*kind].volume_m3;
        if (each_m3 > sticking_limit_m3(change.rules, ball_m3))
            break;
        ball_m3 += change.rules.growth *
                   (ladder->usable_m3[*kind] + (*kind == change.kind) * change.count * each_m3);
    }
    return sphere_diameter(ball_m3) >= sim_goal_diameter(&changed);
}

// A shallow copy will do, as the proof only reads.
static bool wins_by_proof(const Ladder *ladder, Change change) {
    Sim changed = *ladder->sim;
    changed.rules = change.rules;
    return proof_wins_with(&changed, change.kind, change.count);
}

static double rounded_up(double value) {
    double unit = pow(10, floor(log10(value)) - 1);
    return ceil(value / unit) * unit;
}

// Each sets one thing to `value`, or to the next that a person would write, and returns that.
static double set_count(Change *change, double value) {
    return change->count = (int)ceil(value);
}

static double set_ratio(Change *change, double value) {
    return change->rules.stick_ratio = rounded_up(value);
}

static double set_growth(Change *change, double value) {
    return change->rules.growth = rounded_up(value);
}

static double least_that_wins(const Ladder *ladder, Change change, double (*set)(Change *, double),
                              double low, double high) {
    set(&change, high);
    if (!wins_by_volume(ladder, change))
        return 0;
    for (int i = 0; i < BISECTIONS; i++) {
        double middle = (low + high) / 2;
        set(&change, middle);
        *(wins_by_volume(ladder, change) ? &high : &low) = middle;
    }
    for (int i = 0; i < COUNT_OF(RAISES); i++) {
        double value = set(&change, high * RAISES[i]);
        if (ladder->sim->props.count >= PROOF_MANY_PROPS || wins_by_proof(ladder, change))
            return value;
    }
    return 0;
}

Remedies remedies_find(const Proof *proof, const Sim *sim) {
    Remedies remedies = {.add_kind = -1};
    if (proof->dead_end.cause != DEAD_END_TOO_SMALL)
        return remedies;
    Ladder ladder = {sim, memory_zeroed((size_t)sim->level->kinds.count, sizeof(double))};
    for (int prop = 0; prop < sim->props.count; prop++) {
        Fate fate = proof_fate(proof, sim, prop);
        if (fate == FATE_HAD || fate == FATE_TOO_BIG)
            ladder.usable_m3[sim->props.items[prop].placement.kind] +=
                sim_kind_of(sim, prop)->volume_m3;
    }
    // The largest kind that sticks, so that it takes the fewest. With a goal of every prop or of
    // that kind, the added ones must be picked up too, which they are.
    LIST_EACH (kind, sim->ladder) {
        if (sim->level->kinds.items[*kind].volume_m3 <=
            sticking_limit_m3(sim->rules, proof->ascent.volume_m3))
            remedies.add_kind = *kind;
    }
    Change same = {sim->rules, remedies.add_kind, 0};
    if (remedies.add_kind >= 0)
        remedies.add_count = (int)least_that_wins(&ladder, same, set_count, 0, MOST_ADDED);
    remedies.stick_ratio =
        least_that_wins(&ladder, same, set_ratio, sim->rules.stick_ratio, MOST_RATIO);
    remedies.growth = least_that_wins(&ladder, same, set_growth, sim->rules.growth, MOST_GROWTH);
    double unit_m = pow(10, floor(log10(proof->max_diameter_m)) - 2);
    double lower_m = floor(proof->max_diameter_m / unit_m) * unit_m;
    if (sim->rules.goal_diameter_m > 0 && lower_m > sim->balls[0].diameter_m)
        remedies.goal_diameter_m = lower_m;
    free(ladder.usable_m3);
    return remedies;
}
