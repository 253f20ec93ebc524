#include "level/blender/guess.h"

#include "core/log.h"
#include "level/blender/guess_start.h"

#include <stdio.h>

static const struct {
    double stick_ratio, first_share; // of the props, which stick from the start
    double least_ball, most_ball;    // as shares of the level's width
    double slack;                    // on each prop's volume
    double goal_share;               // of the volume that can be had
    double wanted_gain, most_growth; // the goal's diameter over the ball's
    double reach_d;                  // how far above the start a prop counts
} GUESS = {.stick_ratio = 0.1,
           .first_share = 0.3,
           .least_ball = 0.02,
           .most_ball = 0.2,
           .slack = 1.1,
           .goal_share = 0.6,
           .wanted_gain = 2,
           .most_growth = 8,
           .reach_d = 0.5};

typedef struct {
    double volume_m3;
    int count;
    float bottom_y;
} Stock;

typedef LIST(Stock) StockList;

static int compare_stock(const void *left, const void *right) {
    const Stock *a = left, *b = right;
    if (a->volume_m3 != b->volume_m3)
        return a->volume_m3 < b->volume_m3 ? -1 : 1;
    return (a->bottom_y > b->bottom_y) - (a->bottom_y < b->bottom_y);
}

// Smallest first.
static StockList take_stock(const Level *level) {
    StockList stock = {0};
    LIST_EACH (prop, level->props) {
        const Kind *kind = &level->kinds.items[prop->kind];
        LIST_PUSH(stock, (Stock){kind->volume_m3, 1, bounds_posed(kind->bounds, prop->pose).min.y});
    }
    LIST_EACH (rule, level->scatters) {
        if (rule->count > 0)
            LIST_PUSH(stock,
                      (Stock){level->kinds.items[rule->kind].volume_m3, rule->count, rule->y});
    }
    if (stock.count > 1)
        qsort(stock.items, (size_t)stock.count, sizeof(Stock), compare_stock);
    return stock;
}

// The largest of the props that should stick from the start.
static const Stock *first_props(const StockList *stock, int prop_count) {
    int counted = 0;
    LIST_EACH (item, *stock) {
        counted += item->count;
        if (counted >= GUESS.first_share * prop_count)
            return item;
    }
    return NULL;
}

// To so many digits, so that the note can be typed back in.
static double rounded(double value, int digits, double (*to_whole)(double)) {
    double step = pow(10, floor(log10(value)) + 1 - digits);
    return to_whole(value / step) * step;
}

static double level_width(const Level *level) {
    Bounds all = bounds_empty();
    LIST_EACH (piece, level->scenery)
        all = bounds_merged(all, bounds_posed(level->kinds.items[piece->kind].bounds, piece->pose));
    return fmaxf(bounds_size(all).x, bounds_size(all).z);
}

static double guess_diameter(const Level *level, const Stock *first, bool ratio_is_given) {
    double width_m = level_width(level), diameter_m = GUESS.least_ball * width_m;
    if (first)
        diameter_m = fmax(
            diameter_m, sphere_diameter(GUESS.slack * first->volume_m3 / level->rules.stick_ratio));
    if (!ratio_is_given)
        diameter_m = fmin(diameter_m, GUESS.most_ball * width_m);
    return rounded(fmin(fmax(diameter_m, 0.005), 1000), 2, ceil);
}

// The ball's volume once it has had its share of all that it can get near the start's height.
static double volume_reached(const Level *level, const StockList *stock, double growth,
                             bool *took_all) {
    double volume_m3 = sphere_volume(level->ball.diameter_m);
    *took_all = true;
    LIST_EACH (item, *stock) {
        if (item->bottom_y - level->ball.at.y > GUESS.reach_d * sphere_diameter(volume_m3))
            continue;
        if (item->volume_m3 > level->rules.stick_ratio * volume_m3) {
            *took_all = false;
            break;
        }
        volume_m3 += GUESS.goal_share * growth * item->count * item->volume_m3;
    }
    return volume_m3;
}

static double guess_growth(const Level *level, const StockList *stock) {
    double goal_m = level->rules.goal_diameter_m;
    double wanted_m3 =
        sphere_volume(goal_m > 0 ? goal_m : GUESS.wanted_gain * level->ball.diameter_m);
    // A goal that the author set is worth more growth than one that can be lowered.
    bool is_set = goal_m > 0 || level->goal_kinds.count > 0;
    int most = (int)(is_set ? GUESS.most_growth * GUESS.most_growth : GUESS.most_growth);
    int growth = 1;
    for (bool took_all; growth < most; growth += 1 + growth / 4) {
        if (volume_reached(level, stock, growth, &took_all) >= wanted_m3 &&
            (took_all || level->goal_kinds.count == 0))
            break;
    }
    return growth;
}

// 0 where the ball can hardly grow, which makes the goal every prop.
static double guess_goal(const Level *level, const StockList *stock) {
    bool took_all;
    double start_m = level->ball.diameter_m;
    double goal_m = sphere_diameter(volume_reached(level, stock, level->rules.growth, &took_all));
    goal_m = fmin(goal_m, fmax(GUESS.wanted_gain * start_m, GUESS.most_ball * level_width(level)));
    for (int digits = 2; digits <= 4; digits++) {
        if (rounded(goal_m, digits, floor) > (start_m + goal_m) / 2 * (1 + 1e-9))
            return rounded(goal_m, digits, floor);
    }
    return 0;
}

static bool is_given(const BaseChain *base_chain, const char *group, const char *key) {
    for (int i = 0; i < base_chain->count; i++) {
        if (node_present(node_get(node_get(base_chain->roots[i], group), key)))
            return true;
    }
    return false;
}

static void add_to_note(Path *note, const char *name, double value) {
    *note = paths_format("%s%s%s %g", note->text, *note->text ? ", " : "", name, value);
}

static void guess_size(Level *level, const BaseChain *base_chain, const Stock *first, Path *note,
                       double scale) {
    bool ratio_is_given = is_given(base_chain, "rules", "stick_ratio");
    if (!ratio_is_given)
        level->rules.stick_ratio = GUESS.stick_ratio;
    if (!is_given(base_chain, "ball", "diameter")) {
        level->ball.diameter_m = guess_diameter(level, first, ratio_is_given);
        add_to_note(note, "diameter", level->ball.diameter_m / scale);
    }
    if (ratio_is_given || !first)
        return;
    double needed = GUESS.slack * first->volume_m3 / sphere_volume(level->ball.diameter_m);
    if (needed > GUESS.stick_ratio)
        level->rules.stick_ratio = fmin(rounded(needed, 2, ceil), 1000);
    add_to_note(note, "stick_ratio", level->rules.stick_ratio);
}

void guess_the_rest(Level *level, const BaseChain *base_chain, double scale) {
    const LevelScene *scene = base_chain->scenes[base_chain->count - 1];
    if (!scene)
        return;
    const char *path = scene->level->path;
    StockList stock = take_stock(level);
    const Stock *first = first_props(&stock, level_prop_count(level));
    Path note = {{0}};
    guess_size(level, base_chain, first, &note, scale);
    if (!is_given(base_chain, "ball", "at")) {
        guess_start(level, scene, scale, first ? first->bottom_y : 0);
        vec3s at = glms_vec3_divs(level->ball.at, (float)scale);
        log_line(
            "note: %s: guessed the start: X %.2f, Y %.2f, Z %.2f; an Empty named Start sets it",
            path, at.x, -at.z, at.y);
    }
    if (first && !is_given(base_chain, "rules", "growth")) {
        level->rules.growth = guess_growth(level, &stock);
        add_to_note(&note, "growth", level->rules.growth);
    }
    if (first && !level->has_finish && !is_given(base_chain, "rules", "goal_diameter") &&
        !is_given(base_chain, "rules", "goal_kinds")) {
        level->rules.goal_diameter_m = guess_goal(level, &stock);
        if (level->rules.goal_diameter_m > 0)
            add_to_note(&note, "goal_diameter", level->rules.goal_diameter_m / scale);
    }
    if (*note.text)
        log_line("note: %s: guessed %s", path, note.text);
    if (!first)
        log_line("note: %s: there is nothing to pick up: give an object the custom property prop",
                 path);
    LIST_FREE(stock);
}
