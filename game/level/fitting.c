#include "level/fitting.h"

static const struct {
    double climbed;      // share of the way up the ladder, by ratio, at which they first stick
    double most_grown;   // and never later than at this many times the start's diameter
    double margin;       // under the largest that then sticks
    double shortest_d;   // of the ball at the start, so that they are noticed
    double longest_d;    // of the ball that takes them, so that they ride on it
    double growth_share; // of the level's own growth, that all of them together may give
    int copies, least_each;
} TUNING = {0.4, 2.5, 0.9, 0.45, 0.6, 0.2, 24, 2};

typedef struct {
    double volume_m3;
    int count;
    bool is_goal;
} Rung;

static int by_volume(const void *left, const void *right) {
    const Rung *a = left, *b = right;
    return (a->volume_m3 > b->volume_m3) - (a->volume_m3 < b->volume_m3);
}

static Rung *list_rungs(const Level *level) {
    Rung *rungs = memory_zeroed((size_t)level->kinds.count, sizeof *rungs);
    for (int i = 0; i < level->kinds.count; i++)
        rungs[i] = (Rung){level->kinds.items[i].volume_m3, 0, level->goal_kinds.count == 0};
    LIST_EACH (kind, level->goal_kinds)
        rungs[*kind].is_goal = true;
    LIST_EACH (prop, level->props)
        rungs[prop->kind].count++;
    LIST_EACH (rule, level->scatters)
        rungs[rule->kind].count += rule->count;
    qsort(rungs, (size_t)level->kinds.count, sizeof *rungs, by_volume);
    return rungs;
}

// The ball's volume once it can win, or as far as the level's props can take it toward that.
static double final_volume(const Level *level, double start_m3) {
    Rules rules = level->rules;
    Rung *rungs = list_rungs(level);
    double reached_m3 = start_m3, needed_m3 = start_m3;
    for (const Rung *rung = rungs; rung < rungs + level->kinds.count; rung++) {
        if (rung->volume_m3 <= rules.stick_ratio * reached_m3)
            reached_m3 += rules.growth * rung->volume_m3 * rung->count;
        if (rung->is_goal && rung->count > 0)
            needed_m3 = fmax(needed_m3, rung->volume_m3 / rules.stick_ratio);
    }
    free(rungs);
    if (rules.goal_diameter_m > 0)
        needed_m3 = fmax(start_m3, sphere_volume(rules.goal_diameter_m));
    return fmin(reached_m3, needed_m3);
}

Fitting fitting_for(const Level *level, int model_count) {
    double start_m = level->ball.diameter_m, start_m3 = sphere_volume(start_m);
    double final_m3 = final_volume(level, start_m3);
    double taker_m =
        start_m * fmin(pow(sphere_diameter(final_m3) / start_m, TUNING.climbed), TUNING.most_grown);
    Fitting fitting = {
        .taker_diameter_m = taker_m,
        .bulk_m3 = TUNING.margin * level->rules.stick_ratio * sphere_volume(taker_m),
        .shortest_m = TUNING.shortest_d * start_m,
        .longest_m = TUNING.longest_d * taker_m,
        .copies = (int)fmax(TUNING.least_each, ceil((double)TUNING.copies / model_count)),
    };
    double spare_m3 = TUNING.growth_share * (final_m3 > start_m3 ? final_m3 - start_m3 : start_m3);
    double gain = level->rules.growth * fitting.copies * model_count;
    fitting.most_m3 = gain > 0 ? fmin(fitting.bulk_m3, spare_m3 / gain) : fitting.bulk_m3;
    return fitting;
}

double fitting_scale(const Fitting *fitting, double longest_m, double volume_m3) {
    double wanted_m = longest_m * cbrt(fitting->bulk_m3 / volume_m3);
    return fmax(fitting->shortest_m, fmin(wanted_m, fitting->longest_m)) / longest_m;
}
