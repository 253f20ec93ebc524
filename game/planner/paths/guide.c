#include "planner/paths/guide.h"

#include "planner/hints/beeline.h"
#include "planner/paths/route.h"
#include "sim/elements.h"
#include "sim/missions.h"
#include "sim/outcome.h"
#include "sim/rovers.h"
#include "sim/sticking.h"

#include <string.h>

static const struct {
    float regrow;              // the terrain is made again once the ball is this much bigger
    float stale_s, resurvey_s; // heavy props move, and so does the ball
    float left_behind_d;
    float muted_s, shun_s, trouble_s;
    float horizon_d, horizon_times; // it looks this far, or this many times as far as the nearest
    float fixed_cost_d;             // of turning toward anything at all
    float size_liking, goal_bonus, loyalty, hurry, strict_hurry;
    float trouble_d, trouble_toll_d, brink_toll_d, rough_toll_d, pinch_toll_d, altar_toll_d,
        skirting_toll_d;
    float tight_worth, roving_worth;
    float other_worth,
        risky_worth; // in a mission: of what is not asked for, and what is beside a shunned thing
    // Someone who is stuck needs a sure thing, soon, and an arrow that keeps to it.
    float hinted_size_liking, hinted_roving_worth, hinted_tight_worth, hinted_loyalty;
    float worth_turning_for; // the cost of another target, as a share of what is left
    float trouble_ahead_d, far_from_goal_d;
} TUNING = {
    .hinted_size_liking = 0.1f,
    .hinted_roving_worth = 0.04f,
    .hinted_tight_worth = 0.04f,
    .hinted_loyalty = 2,
    .worth_turning_for = 0.6f,
    .trouble_ahead_d = 0.7f,
    .far_from_goal_d = 8,
    .regrow = 1.03f,
    .stale_s = 20,
    .resurvey_s = 1,
    .left_behind_d = 1,
    .muted_s = 15,
    .shun_s = 8,
    .trouble_s = 30,
    .horizon_d = 14,
    .horizon_times = 2,
    .fixed_cost_d = 3,
    .size_liking = 0.7f,
    .goal_bonus = 0.3f,
    .loyalty = 1.4f,
    .hurry = 12,
    .strict_hurry = 80,
    .trouble_d = 0.8f,
    .trouble_toll_d = 6,
    .brink_toll_d = 1.2f,
    .rough_toll_d = 0.7f,
    .pinch_toll_d = 6,
    .altar_toll_d = 100,
    .skirting_toll_d = 2,
    .tight_worth = 0.15f,
    .roving_worth = 0.25f,
    .other_worth = 0.3f,
    .risky_worth = 0.05f,
};

enum { NO_FIND = -1, MOST_SHUN_DOUBLINGS = 6, MOST_WAITS = 8 };

static const Ball *ball_of(const Guide *guide) {
    return &guide->sim->balls[guide->ball];
}

static float diameter_m(const Guide *guide) {
    return (float)ball_of(guide)->diameter_m;
}

static double limit_m3(const Guide *guide) {
    return sticking_limit_m3(guide->sim->rules, ball_of(guide)->volume_m3);
}

static bool is_goal(const Guide *guide, int prop) {
    return guide->sim->kinds[guide->sim->props.items[prop].placement.kind].is_goal;
}

static float deadline_m(const Guide *guide, int prop) {
    return guide->proof && !guide->sim->goal_tick && guide->sim->goal_spare == 0 &&
                   prop < guide->proof->ascent.props.count
               ? proof_deadline_m(guide->proof, guide->sim, prop)
               : INFINITY;
}

// A hint never sends anyone for a power-up, and only a player finds a present. What is merely too
// small for a few mission will do where there is nothing else.
static bool suits_mission(const Guide *guide, int prop) {
    Power power = sim_kind_of(guide->sim, prop)->power;
    if (power)
        return !guide->left && power != POWER_PRESENT && power != POWER_PULSE;
    return missions_type(guide->sim) == MISSION_FEW ||
           likings_for(&guide->likings, prop) != LIKING_SHUNNED;
}

static bool wants(const void *context, int prop) {
    const Guide *guide = context;
    if (guide->search_goal == SEARCH_COURSE ||
        guide->shunned.items[prop].until_tick > guide->sim->tick || !suits_mission(guide, prop))
        return false;
    if (guide->search_goal == SEARCH_PERISHABLE)
        return isfinite(deadline_m(guide, prop));
    return guide->search_goal == SEARCH_ANYTHING || is_goal(guide, prop);
}

static int troubles_at(const Guide *guide, vec3s centre) {
    int count = 0;
    for (const Trouble *trouble = guide->troubles; trouble < guide->troubles + GUIDE_TROUBLES;
         trouble++)
        count += trouble->until_tick > guide->sim->tick &&
                 glms_vec3_distance(trouble->centre, centre) < TUNING.trouble_d * diameter_m(guide);
    return count;
}

static float toll_m(const void *context, const GroundGraphSpot *spot) {
    const Guide *guide = context;
    float toll_d = spot->brink ? TUNING.brink_toll_d : spot->open ? 0 : TUNING.rough_toll_d;
    toll_d += spot->pinched || spot->near_bumper ? TUNING.pinch_toll_d : 0;
    if (missions_type(guide->sim) != MISSION_FEW &&
        likings_are_near_shunned(&guide->likings, spot->perch.centre, diameter_m(guide)))
        toll_d += TUNING.pinch_toll_d;
    toll_d += (float)troubles_at(guide, spot->perch.centre) * TUNING.trouble_toll_d;
    if (course_changes_element(&guide->graph, spot, guide->element))
        toll_d += TUNING.altar_toll_d;
    else if (guide->left && course_skirts_altar(guide->sim, ball_of(guide), spot->perch.centre))
        toll_d += TUNING.skirting_toll_d;
    return toll_d * diameter_m(guide);
}

static bool has_perishable_prop(const Guide *guide) {
    for (int prop = 0; guide->proof && prop < guide->sim->props.count; prop++) {
        if (guide->sim->props.items[prop].state != PROP_STUCK &&
            sim_kind_of(guide->sim, prop)->volume_m3 <= limit_m3(guide) &&
            guide->shunned.items[prop].until_tick <= guide->sim->tick &&
            isfinite(deadline_m(guide, prop)))
            return true;
    }
    return false;
}

static SearchGoal choose_goal(Guide *guide) {
    const Sim *sim = guide->sim;
    if (sim->landmarks.count > 0 && guide->muted_until[SEARCH_COURSE] <= sim->tick &&
        (sim->level->has_finish || guide->muted_until[SEARCH_ANYTHING] > sim->tick))
        return SEARCH_COURSE;
    if (guide->muted_until[SEARCH_PERISHABLE] <= sim->tick) {
        if (has_perishable_prop(guide))
            return SEARCH_PERISHABLE;
        guide->muted_until[SEARCH_PERISHABLE] = sim->tick + tuning_ticks(TUNING.resurvey_s) / 4;
    }
    bool big_enough = missions_type(sim) == MISSION_BIGGEST
                          ? isfinite(guide->likings.sought_m3)
                          : sim->goal_left > 0 && sim->goal_spare == 0 &&
                                diameter_m(guide) >= sim_goal_diameter(sim);
    return big_enough && guide->muted_until[SEARCH_GOAL] <= sim->tick ? SEARCH_GOAL
                                                                      : SEARCH_ANYTHING;
}

static void forget_scores(Guide *guide) {
    guide->scored = guide->found_by_kind.count = 0;
    guide->best = NO_FIND;
    for (int kind = 0; kind < guide->sim->level->kinds.count; kind++)
        LIST_PUSH(guide->found_by_kind, 0);
}

static int *found_like(const Guide *guide, int prop) {
    return &guide->found_by_kind.items[guide->sim->props.items[prop].placement.kind];
}

static int asked_by_hint(const Guide *guide, int prop) {
    if (!guide->left)
        return 0;
    Hint hint = hint_for(guide->sim, ball_of(guide), prop, guide->left, HINT_MOST_COUNTED);
    return hint.reason < HINT_TOWARD ? hint.count : 0;
}

void guide_go_round(Guide *guide, bool goes_round) {
    if (guide->goes_round != goes_round)
        guide->graph.walker.radius_m = 0;
    guide->goes_round = goes_round;
}

static void begin_survey(Guide *guide) {
    const Sim *sim = guide->sim;
    const Ball *ball = ball_of(guide);
    float grown = diameter_m(guide) / (2 * guide->graph.walker.radius_m);
    if (!(grown < TUNING.regrow && grown > 1 / TUNING.regrow) ||
        sim->tick - guide->terrain_tick > tuning_ticks(TUNING.stale_s)) {
        ground_graph_reset(&guide->graph, sim, ball->volume_m3);
        route_set_obstacles(guide, &guide->graph.walker);
        guide->graph.walker.is_air = ball->element == ELEMENT_AIR;
        guide->graph.is_wary = guide->left;
        guide->terrain_tick = sim->tick;
    }
    guide->sightings.count = 0;
    guide->search_goal = choose_goal(guide);
    int start = ground_graph_enter(&guide->graph, ball->pose.position);
    survey_begin(&guide->survey, &guide->graph, start,
                 (SurveyQuery){limit_m3(guide), wants, toll_m, guide, false});
    if (guide->left && guide->search_goal != SEARCH_COURSE)
        beeline_find(&guide->survey, ball);
    guide->surveying = start != NO_SPOT || guide->survey.finds.count > 0;
    guide->survey_tick = sim->tick;
    guide->surveyed_from = ball->pose.position;
    forget_scores(guide);
    if (!guide->surveying)
        guide_go_round(guide, false);
}

static float worth(const Guide *guide, int prop) {
    if (guide->search_goal == SEARCH_PERISHABLE) {
        // In a chosen order, what is overdue and not needed is best left.
        float ripeness = diameter_m(guide) / deadline_m(guide, prop);
        ripeness = fminf(ripeness, is_goal(guide, prop) ? 1 : 1 / ripeness);
        return powf(ripeness, is_goal(guide, prop) ? TUNING.hurry : TUNING.strict_hurry);
    }
    if (guide->search_goal == SEARCH_GOAL || sim_kind_of(guide->sim, prop)->power)
        return 1;
    float size = (float)(sim_kind_of(guide->sim, prop)->volume_m3 / limit_m3(guide));
    if (missions_type(guide->sim) == MISSION_FEW)
        return size * size * size;
    if (missions_type(guide->sim) == MISSION_MOST)
        return is_goal(guide, prop) ? 1 : TUNING.other_worth * size;
    return powf(size, guide->left ? TUNING.hinted_size_liking : TUNING.size_liking) +
           (is_goal(guide, prop) ? TUNING.goal_bonus : 0);
}

static float score(const Guide *guide, float worth, float cost_m) {
    return worth / (cost_m + TUNING.fixed_cost_d * diameter_m(guide));
}

static bool is_to_be_had(const Guide *guide, int prop) {
    return guide->sim->props.items[prop].state != PROP_STUCK &&
           sim_kind_of(guide->sim, prop)->volume_m3 <= limit_m3(guide) &&
           guide->shunned.items[prop].until_tick <= guide->sim->tick && suits_mission(guide, prop);
}

// Less for what moves or is hard to touch, and more for what the ball is already going for.
static float sureness(Guide *guide, const Find *find) {
    bool hinted = guide->left;
    float share = 1;
    if (guide->has_route && find->prop == guide->target)
        share *= hinted ? TUNING.hinted_loyalty : TUNING.loyalty;
    if (rovers_find(guide->sim, find->prop))
        share *= hinted ? TUNING.hinted_roving_worth : TUNING.roving_worth;
    if (find->tight && guide->search_goal != SEARCH_PERISHABLE)
        share *= hinted ? TUNING.hinted_tight_worth : TUNING.tight_worth;
    if (hinted && find->spot != NO_SPOT && walker_is_pinched(&guide->graph.walker, find->centre))
        share *= TUNING.tight_worth;
    if (missions_type(guide->sim) != MISSION_FEW &&
        likings_are_near_shunned(&guide->likings, find->centre, diameter_m(guide)))
        share *= TUNING.risky_worth;
    if (walker_is_near_bumper(&guide->graph.walker, find->centre) ||
        (hinted && troubles_at(guide, find->centre)))
        share *= TUNING.tight_worth;
    return share;
}

static void score_new_finds(Guide *guide) {
    const Find *finds = guide->survey.finds.items;
    if (guide->best != NO_FIND && !is_to_be_had(guide, finds[guide->best].prop))
        forget_scores(guide);
    for (; guide->scored < guide->survey.finds.count; guide->scored++) {
        const Find *find = &finds[guide->scored];
        *found_like(guide, find->prop) += is_to_be_had(guide, find->prop);
        float its_score =
            sureness(guide, find) * score(guide, worth(guide, find->prop), find->cost_m);
        if (is_to_be_had(guide, find->prop) &&
            (guide->best == NO_FIND || its_score > guide->best_score)) {
            guide->best = guide->scored;
            guide->best_score = its_score;
            guide->alike_wanted = asked_by_hint(guide, find->prop);
        }
    }
}

static bool has_seen_enough(const Guide *guide) {
    const Survey *survey = &guide->survey;
    if (guide->search_goal == SEARCH_COURSE)
        return course_choose(&guide->sightings, guide->sim, guide->element, false);
    if (guide->best == NO_FIND ||
        *found_like(guide, survey->finds.items[guide->best].prop) < guide->alike_wanted)
        return false;
    float horizon_m = fmaxf(TUNING.horizon_d * diameter_m(guide),
                            TUNING.horizon_times * survey->finds.items[0].cost_m);
    float most_worth = guide->search_goal == SEARCH_ANYTHING ? 1 + TUNING.goal_bonus : 1;
    return guide->best_score >= score(guide, most_worth, survey->cost_m) ||
           (survey->cost_m > horizon_m && guide->search_goal != SEARCH_PERISHABLE);
}

static void adopt(Guide *guide, const Find *find) {
    route_trace(guide, find);
    guide->target = find->prop;
    guide->has_route = true;
    guide->idle_surveys = 0;
}

static void adopt_best(Guide *guide) {
    adopt(guide, &guide->survey.finds.items[guide->best]);
    guide->alike = *found_like(guide, guide->target);
}

// A short survey may not have got as far as the present target. An arrow that swings from one prop
// to another leads to neither.
static bool had_better_stay(const Guide *guide, const Find *find) {
    return guide->left && guide->has_route && guide->target != NO_PROP &&
           !survey_has_found(&guide->survey, guide->target) &&
           find->cost_m > TUNING.worth_turning_for * route_left_m(guide);
}

static void end_survey(Guide *guide) {
    guide->surveying = false;
    const Sighting *next = course_choose(&guide->sightings, guide->sim, guide->element, true);
    if (next) {
        vec3s centre = guide->graph.spots.items[next->spot].perch.centre;
        adopt(guide, &(Find){.prop = NO_PROP, .spot = next->spot, .centre = centre});
        guide->landmark = next->landmark;
        return;
    }
    if (guide->best != NO_FIND) {
        if (!had_better_stay(guide, &guide->survey.finds.items[guide->best]))
            adopt_best(guide);
        return;
    }
    guide->has_route = false;
    if (guide->goes_round) {
        guide_go_round(guide, false);
        return;
    }
    guide->muted_until[guide->search_goal] = guide->sim->tick + tuning_ticks(TUNING.muted_s);
    guide->idle_surveys += guide->search_goal == SEARCH_ANYTHING;
}

// An altar or an opened barrier changes where the ball can go.
static void follow_course(Guide *guide) {
    if (guide->opened_count == guide->sim->opened_count &&
        guide->element == ball_of(guide)->element)
        return;
    guide->opened_count = guide->sim->opened_count;
    guide->element = ball_of(guide)->element;
    guide->has_route = guide->surveying = false;
    guide->graph.walker.radius_m = 0;
    guide->idle_surveys = guide->muted_until[SEARCH_COURSE] = guide->muted_until[SEARCH_ANYTHING] =
        0;
}

static bool survey_on(Guide *guide) {
    bool goes_on = survey_step(&guide->survey);
    if (goes_on && guide->search_goal == SEARCH_COURSE)
        course_note(&guide->sightings, &guide->survey);
    score_new_finds(guide);
    return goes_on;
}

// Counting props for a hint can take seconds, by when the path starts from the wrong place.
static bool has_left_survey_behind(const Guide *guide) {
    return guide->left && guide->surveying && guide->best != NO_FIND &&
           is_to_be_had(guide, guide->survey.finds.items[guide->best].prop) &&
           glms_vec3_distance(ball_of(guide)->pose.position, guide->surveyed_from) >
               TUNING.left_behind_d * diameter_m(guide);
}

bool guide_think(Guide *guide, const Sim *sim, int work) {
    guide->sim = sim;
    guide->likings = likings_of(sim, ball_of(guide));
    follow_course(guide);
    while (guide->shunned.count < sim->props.count)
        LIST_PUSH(guide->shunned, (Shunning){0});
    guide->has_route =
        guide->has_route && (guide->target == NO_PROP || is_to_be_had(guide, guide->target));
    // The longer it has found nothing, the less often it looks.
    int wait_ticks =
        tuning_ticks(TUNING.resurvey_s * fminf(1 + (float)guide->idle_surveys, MOST_WAITS));
    bool in_a_hurry = !guide->has_route && !guide->idle_surveys;
    // The count starts afresh so that it can never overflow.
    guide->graph.walker.work = 0;
    if (has_left_survey_behind(guide))
        end_survey(guide);
    if (!guide->surveying && (in_a_hurry || sim->tick - guide->survey_tick >= wait_ticks))
        begin_survey(guide);
    if (!guide->surveying)
        return false;

    bool whole = false;
    score_new_finds(guide);
    while (!whole && guide->graph.walker.work < work && !has_seen_enough(guide))
        whole = !survey_on(guide);
    if (guide->has_route && guide->target != NO_PROP &&
        *found_like(guide, guide->target) > guide->alike)
        guide->alike = *found_like(guide, guide->target);
    bool saw_all = whole && !guide->goes_round;
    if (whole || has_seen_enough(guide))
        end_survey(guide);
    else if (!guide->has_route && guide->best != NO_FIND)
        adopt_best(guide);
    return saw_all;
}

// A goal prop may be the only one, and is not to blame for a snag that is far from it.
static bool is_worth_another_way(const Guide *guide) {
    return guide->left && guide->search_goal == SEARCH_GOAL &&
           glms_vec3_distance(guide->route.items[guide->route.count - 1].centre,
                              ball_of(guide)->pose.position) >
               TUNING.far_from_goal_d * diameter_m(guide);
}

void guide_give_up(Guide *guide) {
    int tick = guide->sim->tick;
    if (guide->has_route && guide->target != NO_PROP && !is_worth_another_way(guide)) {
        Shunning *shunning = &guide->shunned.items[guide->target];
        shunning->until_tick = tick + (tuning_ticks(TUNING.shun_s) << shunning->failures);
        shunning->failures += shunning->failures < MOST_SHUN_DOUBLINGS;
    }
    vec3s place = ball_of(guide)->pose.position;
    // Where the ball is, every path would pay the toll alike.
    if (guide->has_route && guide->left) {
        vec3s way =
            v3_flat(glms_vec3_sub(guide->route.items[route_look_ahead(guide)].centre, place));
        place =
            v3_along(place, glms_vec3_normalize(way), TUNING.trouble_ahead_d * diameter_m(guide));
    }
    guide->troubles[guide->trouble_count++ % GUIDE_TROUBLES] =
        (Trouble){place, tick + tuning_ticks(TUNING.trouble_s)};
    guide->has_route = guide->surveying = false;
    guide->graph.walker.radius_m = 0; // whatever is in the way may have moved there
}

bool guide_forgive(Guide *guide) {
    bool any = false;
    LIST_EACH (shunning, guide->shunned) {
        any |= shunning->until_tick > guide->sim->tick;
        shunning->until_tick = 0;
    }
    return any;
}

void guide_start_afresh(Guide *guide) {
    guide->has_route = guide->surveying = false;
    guide->idle_surveys = 0;
    memset(guide->muted_until, 0, sizeof guide->muted_until);
}

void guide_destroy(Guide *guide) {
    ground_graph_destroy(&guide->graph);
    survey_destroy(&guide->survey);
    LIST_FREE(guide->sightings);
    LIST_FREE(guide->route);
    LIST_FREE(guide->found_by_kind);
    LIST_FREE(guide->shunned);
}
