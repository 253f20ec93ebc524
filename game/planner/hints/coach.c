#include "planner/hints/coach.h"

#include "planner/paths/route.h"
#include "sim/outcome.h"
#include "sim/sticking.h"

static const struct {
    float hint_after_s;
    float think_after_s; // sooner, so that the hint is ready in time
    int work_per_tick, aim_every_ticks;
    int most_returns;
    float gate_s;
    float drift_s;     // the arrow allows for this much of the ball's sideways speed
    Patience patience; // with a hint that is followed in vain, before it gives another
} TUNING = {.hint_after_s = 10,
            .think_after_s = 4,
            .work_per_tick = 45,
            .aim_every_ticks = 6,
            .most_returns = 3,
            .gate_s = 3,
            .drift_s = 0.4f,
            .patience = {2.5f, 4, 60}};

void coach_destroy(Coach *coach) {
    guide_destroy(&coach->guide);
    free(coach->left);
    coach->left = NULL;
    LIST_FREE(coach->returns);
    way_out_destroy(&coach->way_out);
}

static void note_progress(Coach *coach, const Sim *sim) {
    coach->progress_tick = sim->tick;
    coach->most_m3 = sim->balls[coach->guide.ball].volume_m3;
    coach->progress_goal_left = sim->goal_left;
    coach->progress_opened = sim->opened_count;
    coach->hinting = coach->guide.has_route = coach->guide.surveying = false;
    coach->guide.idle_surveys = 0;
    guide_go_round(&coach->guide, true);
    coach->struggle = (Struggle){0};
}

static void count_left(Coach *coach, const Sim *sim) {
    coach->left = memory_zeroed((size_t)sim->level->kinds.count, sizeof *coach->left);
    LIST_EACH (prop, sim->props)
        coach->left[prop->placement.kind] += prop->state != PROP_STUCK;
}

void coach_begin(Coach *coach, const Sim *sim, int ball) {
    coach_destroy(coach);
    *coach = (Coach){.guide.ball = ball, .near_miss.prop = NO_PROP};
    count_left(coach, sim);
    coach->guide.left = coach->left;
    note_progress(coach, sim);
}

static void note_events(Coach *coach, const Sim *sim, const Ball *ball) {
    LIST_EACH (event, sim->events) {
        if (event->type == EVENT_STICK || event->type == EVENT_DROP)
            coach->left[sim->props.items[event->prop].placement.kind] +=
                event->type == EVENT_DROP ? 1 : -1;
        if (event->type == EVENT_BUMP && event->ball == coach->guide.ball && event->gate) {
            coach->gate = event->gate;
            coach->gate_tick = sim->tick;
        }
        if (event->type == EVENT_RESCUE && event->ball == coach->guide.ball &&
            !coach->guide.has_route)
            guide_start_afresh(&coach->guide);
        if (event->type != EVENT_BUMP || event->ball != coach->guide.ball || event->prop == NO_PROP)
            continue;
        double needed_m =
            sticking_diameter_for(sim->rules, sim_kind_of(sim, event->prop)->volume_m3);
        if (needed_m > ball->diameter_m)
            coach->near_miss = (NearMiss){event->prop, sim->tick,
                                          (float)(ball->diameter_m / needed_m), (float)needed_m};
    }
}

// Once the ball is big enough for the goal, only the goal's props count. Winning back what a crash
// knocked off does not.
static bool growth_counts(const Coach *coach, const Sim *sim, const Ball *ball) {
    if (isfinite(likings_of(sim, ball).sought_m3))
        return coach->guide.muted_until[SEARCH_GOAL] > sim->tick;
    return sim->goal_left == 0 || sim->goal_spare > 0 ||
           ball->diameter_m < sim_goal_diameter(sim) ||
           coach->guide.muted_until[SEARCH_GOAL] > sim->tick;
}

static void watch_progress(Coach *coach, const Sim *sim, const Ball *ball) {
    if (ball->volume_m3 > coach->most_m3 * (1 + 1e-12)) {
        coach->most_m3 = ball->volume_m3;
        coach->grown_tick = sim->tick;
    }
    bool props_count =
        !sim->level->has_finish || coach->guide.muted_until[SEARCH_COURSE] > sim->tick;
    if (!ball->present || sim->outcome != OUTCOME_PLAYING ||
        sim->opened_count > coach->progress_opened ||
        (props_count && sim->goal_left < coach->progress_goal_left)) {
        note_progress(coach, sim);
    } else if (props_count && coach->grown_tick > coach->progress_tick &&
               growth_counts(coach, sim, ball)) {
        // It may only now have begun to count, and the wait began when it happened.
        note_progress(coach, sim);
        coach->progress_tick = coach->grown_tick;
    }
}

// A whole survey has found nothing that the goal needs, so whatever has strayed is out of reach.
static void put_back_strays(Coach *coach, const Sim *sim, const Ball *ball) {
    double limit_m3 = sticking_limit_m3(sim->rules, ball->volume_m3);
    while (coach->returns.count < sim->props.count)
        LIST_PUSH(coach->returns, 0);
    for (int index = 0; index < sim->props.count && coach->command_count < COACH_MOST_COMMANDS;
         index++) {
        const Prop *prop = &sim->props.items[index];
        if (!prop->disturbed || prop->state != PROP_DORMANT)
            continue;
        const Kind *kind = sim_kind_of(sim, index);
        bool needed =
            coach->guide.search_goal == SEARCH_ANYTHING || sim->kinds[prop->placement.kind].is_goal;
        if (needed && kind->volume_m3 <= limit_m3 &&
            coach->returns.items[index] < TUNING.most_returns &&
            glms_vec3_distance(prop->pose.position, prop->placement.pose.position) >
                kind->radius_m / 2) {
            coach->returns.items[index]++;
            coach->commands[coach->command_count++] =
                (Command){COMMAND_PUT_BACK, coach->guide.ball, index, V3_ZERO, NULL};
        }
    }
    if ((coach->guide.search_goal == SEARCH_ANYTHING && guide_forgive(&coach->guide)) ||
        coach->command_count)
        coach->guide.idle_surveys = coach->guide.muted_until[SEARCH_GOAL] = 0;
}

// Nothing at all is left where the ball can get to, so it goes back to somewhere that it came from.
static void lift_out(Coach *coach) {
    vec3s spot;
    if (coach->guide.idle_surveys > 0 && coach->guide.search_goal == SEARCH_ANYTHING &&
        coach->command_count == 0 && way_out_find(&coach->way_out, &coach->guide.survey, &spot)) {
        coach->commands[coach->command_count++] =
            (Command){COMMAND_LIFT_OUT, coach->guide.ball, NO_PROP, spot, NULL};
        guide_start_afresh(&coach->guide);
    }
}

// A ball that is steered straight at a point as it drifts past goes round and round it.
static vec3s against_drift(vec3s point, const Ball *ball) {
    vec3s way = v3_flat(glms_vec3_sub(point, ball->pose.position)),
          drift = v3_in_plane(v3_flat(glms_vec3_sub(ball->velocity, ball->drive.carried)),
                              glms_vec3_normalize(way));
    return glms_vec3_sub(point,
                         v3_at_most(glms_vec3_scale(drift, TUNING.drift_s), glms_vec3_norm(way)));
}

static void set_hint(Coach *coach, Hint hint) {
    coach->hint_is_new = !coach->hinting || hint.kind != coach->hint.kind ||
                         hint.prop != coach->hint.prop || hint.reason != coach->hint.reason;
    coach->hinting = true;
    coach->hint = hint;
}

static void give_hint(Coach *coach, const Sim *sim, const Ball *ball) {
    Guide *guide = &coach->guide;
    if (!guide->has_route && !guide->idle_surveys) {
        coach->hinting = false;
        return;
    }
    Hint hint = guide->has_route && guide->target == NO_PROP
                    ? hint_for_landmark(sim, ball, guide->landmark)
                    : hint_for(sim, ball, guide->has_route ? guide->target : NO_PROP, coach->left,
                               guide->alike);
    bool is_new =
        !coach->hinting || hint.prop != coach->hint.prop || coach->hint.reason == HINT_GATE;
    if (guide->has_route &&
        (is_new || guide->route_tick == sim->tick || sim->tick % TUNING.aim_every_ticks == 0)) {
        coach->ahead = route_look_ahead(guide);
        coach->leg = route_leg(guide, coach->ahead);
        coach->toward = against_drift(coach->leg.toward, ball);
    }
    if (guide->has_route && coach->leg.sort != LEG_ROLL)
        hint.reason = coach->leg.sort == LEG_WAIT ? HINT_WAIT : HINT_RIDE;
    set_hint(coach, hint);
}

// For a moment after a bump into one.
static bool tell_of_gate(Coach *coach, const Sim *sim) {
    bool tells = coach->gate && sim->tick - coach->gate_tick < tuning_ticks(TUNING.gate_s) &&
                 !sim->landmarks.items[coach->gate - 1].opened;
    if (tells)
        set_hint(coach, hint_for_gate(sim, coach->gate - 1));
    else if (coach->hint.reason == HINT_GATE)
        coach->hinting = false;
    return tells;
}

void coach_watch(Coach *coach, const Sim *sim) {
    const Ball *ball = &sim->balls[coach->guide.ball];
    coach->hint_is_new = false;
    coach->command_count = 0;
    note_events(coach, sim, ball);
    watch_progress(coach, sim, ball);
    way_out_note(&coach->way_out, sim, ball);
    bool tells_of_gate = tell_of_gate(coach, sim);
    int idle_ticks = sim->tick - coach->progress_tick;
    if (idle_ticks < tuning_ticks(TUNING.think_after_s) ||
        (sim->props_left == 0 && !sim->level->has_finish))
        return;
    if (guide_think(&coach->guide, sim, TUNING.work_per_tick) && !coach->guide.has_route &&
        coach->guide.search_goal != SEARCH_COURSE) {
        put_back_strays(coach, sim, ball);
        lift_out(coach);
    }
    if (idle_ticks < tuning_ticks(TUNING.hint_after_s) || tells_of_gate)
        return;
    if (coach->guide.has_route &&
        struggle_is_in_vain(&coach->struggle, ball, &coach->guide, TUNING.patience))
        guide_give_up(&coach->guide);
    give_hint(coach, sim, ball);
}
