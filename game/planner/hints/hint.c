#include "planner/hints/hint.h"

#include "core/text.h"
#include "i18n/figures.h"
#include "sim/elements.h"
#include "sim/missions.h"
#include "sim/outcome.h"
#include "sim/sticking.h"

#include <stdio.h>

// The smallest kind that is too big and still lies about, or -1.
static int next_kind(const Sim *sim, const Ball *ball, const int *left) {
    LIST_EACH (kind, sim->ladder) {
        if (left[*kind] > 0 && (!missions_forbid(sim, *kind) || sim->kinds[*kind].is_goal) &&
            sim->level->kinds.items[*kind].volume_m3 >
                sticking_limit_m3(sim->rules, ball->volume_m3))
            return *kind;
    }
    return -1;
}

static bool is_enough(const Sim *sim, const Hint *hint, double ball_m3) {
    if (hint->next_kind < 0)
        return sphere_diameter(ball_m3) >= hint->next_m;
    return sim->level->kinds.items[hint->next_kind].volume_m3 <=
           sticking_limit_m3(sim->rules, ball_m3);
}

Hint hint_for(const Sim *sim, const Ball *ball, int prop, const int *left, int in_reach) {
    if (prop == NO_PROP)
        return (Hint){HINT_NOTHING, NO_PROP, -1, 0, -1, 0};
    int kind = sim->props.items[prop].placement.kind;
    Hint hint = {HINT_TOWARD, prop, kind, 0, next_kind(sim, ball, left), sim_goal_diameter(sim)};
    if (sim->kinds[kind].in_family)
        return (Hint){HINT_MISSION, prop, kind, 0, -1, 0};
    if (missions_hide_size(sim))
        return (Hint){HINT_TOWARD, prop, kind, 0, -1, 0};
    if (sim->kinds[kind].is_goal && (ball->diameter_m >= hint.next_m || hint.next_kind < 0))
        return (Hint){HINT_GOAL_PROPS, prop, kind, left[kind], -1, hint.next_m};
    double next_m =
        hint.next_kind < 0
            ? INFINITY
            : sticking_diameter_for(sim->rules, sim->level->kinds.items[hint.next_kind].volume_m3);
    int gate = elements_next_gate(sim);
    double gate_m = gate == NO_LANDMARK ? INFINITY : sim->landmarks.items[gate].feature.opens_at_m,
           goal_m = sim->rules.goal_diameter_m > 0 && !sim->goal_tick ? sim->rules.goal_diameter_m
                                                                      : INFINITY;
    bool is_for_gate = gate_m > ball->diameter_m && gate_m < fmin(next_m, goal_m);
    if (is_for_gate) {
        hint.next_kind = -1;
        hint.next_m = gate_m;
    } else if (isfinite(goal_m) && goal_m <= next_m)
        hint.next_kind = -1;
    else if (hint.next_kind >= 0)
        hint.next_m = next_m;
    else
        return hint;

    double each_m3 = sim->rules.growth * sim_kind_of(sim, prop)->volume_m3;
    double count = ceil((sphere_volume(hint.next_m) - ball->volume_m3) / each_m3);
    int most = (int)fmin(fmin(left[kind], in_reach), HINT_MOST_COUNTED);
    if (!(count <= most + 1))
        return hint;
    // The rule itself has the last word, where rounding leaves it in doubt.
    hint.count = (int)fmax(count - 1, 1);
    hint.count += !is_enough(sim, &hint, ball->volume_m3 + hint.count * each_m3);
    hint.count += !is_enough(sim, &hint, ball->volume_m3 + hint.count * each_m3);
    if (hint.count <= most)
        hint.reason = is_for_gate          ? HINT_FOR_GATE
                      : hint.next_kind < 0 ? HINT_FOR_WIN
                                           : HINT_FOR_KIND;
    return hint;
}

Hint hint_for_landmark(const Sim *sim, const Ball *ball, int landmark) {
    bool is_above = ball->element == ELEMENT_AIR &&
                    elements_bounds(sim, landmark).min.y > ball->pose.position.y + ball->diameter_m;
    int kind = sim->level->scenery.items[sim->landmarks.items[landmark].piece].kind;
    return (Hint){is_above ? HINT_UPDRAUGHT : HINT_LANDMARK, NO_PROP, kind, 0, -1, 0};
}

double hint_size_needed_m(double diameter_m) {
    double steps_per_m = diameter_m < 1 ? 1000 : 100;
    return ceil(diameter_m * steps_per_m - 1e-4) / steps_per_m;
}

Hint hint_for_gate(const Sim *sim, int landmark) {
    return (Hint){HINT_GATE, NO_PROP, -1, 0, -1, sim->landmarks.items[landmark].feature.opens_at_m};
}

static const char *landmark_line(Feature feature, bool rides, Language language) {
    static const char *const ALTARS[ELEMENT_COUNT] = {
        [ELEMENT_FIRE] = "Find the fire altar: fire burns hedges",
        [ELEMENT_ICE] = "Find the ice altar: ice freezes water",
        [ELEMENT_EARTH] = "Find the earth altar: earth smashes walls",
        [ELEMENT_AIR] = "Find the air altar: air rides the wind"};
    static const char *const BARRIERS[ELEMENT_COUNT] = {[ELEMENT_NEUTRAL] = "On to the finish!",
                                                        [ELEMENT_FIRE] = "Burn your way through",
                                                        [ELEMENT_ICE] =
                                                            "Roll onto the water to freeze it",
                                                        [ELEMENT_EARTH] = "Smash your way through",
                                                        [ELEMENT_AIR] = "Ride the updraught"};
    return i18n_text(rides ? BARRIERS[ELEMENT_AIR]
                           : (feature.role == FEATURE_ALTAR ? ALTARS : BARRIERS)[feature.element],
                     language);
}

typedef struct {
    char text[96];
} Noun;

// "Matchboxes" loses its capital in a sentence; "TV sets" does not.
static Noun noun(const Level *level, int index, long count, Language language) {
    Noun noun = {""};
    if (index < 0)
        return noun;
    text_copy(noun.text, sizeof noun.text, kind_name(&level->kinds.items[index], count, language));
    if (noun.text[0] >= 'A' && noun.text[0] <= 'Z' && noun.text[1] >= 'a')
        noun.text[0] += 'a' - 'A';
    return noun;
}

enum { MANY = 10 };

#define SAY(english, ...)                                                                          \
    snprintf(line.text, sizeof line.text, i18n_text(english, language), __VA_ARGS__)

HintLine hint_line(const Hint *hint, const Level *level, Language language) {
    HintLine line;
    Noun some = noun(level, hint->kind, hint->count == 0 ? MANY : hint->count, language);
    Noun next = noun(level, hint->next_kind, MANY, language);
    if (hint->reason == HINT_GATE)
        SAY("This gate opens at %s", figures_length(hint_size_needed_m(hint->next_m)).text);
    else if (hint->reason == HINT_WAIT || hint->reason == HINT_RIDE)
        snprintf(line.text, sizeof line.text, "%s",
                 i18n_text(hint->reason == HINT_WAIT ? "Wait here for the platform"
                                                     : "Stay on for the ride",
                           language));
    else if (hint->reason == HINT_MISSION)
        SAY("Go for the %s", some.text);
    else if (hint->reason == HINT_FOR_GATE)
        SAY("%d more %s and a gate opens", hint->count, some.text);
    else if (hint->reason >= HINT_LANDMARK)
        snprintf(line.text, sizeof line.text, "%s",
                 landmark_line(level->kinds.items[hint->kind].feature,
                               hint->reason == HINT_UPDRAUGHT, language));
    else if (hint->reason == HINT_FOR_KIND)
        SAY("%d more %s and you can roll up %s", hint->count, some.text, next.text);
    else if (hint->reason == HINT_FOR_WIN)
        SAY("%d more %s and you win", hint->count, some.text);
    else if (hint->reason == HINT_GOAL_PROPS)
        SAY("%d %s left to roll up", hint->count, some.text);
    else if (hint->reason == HINT_TOWARD && hint->next_kind >= 0)
        SAY("Roll up %s to grow toward %s", some.text, next.text);
    else if (hint->reason == HINT_TOWARD)
        SAY("Roll up %s to grow", some.text);
    else
        snprintf(line.text, sizeof line.text, "%s",
                 i18n_text("Nothing small enough is in reach", language));
    return line;
}
