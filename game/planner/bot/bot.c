#include "planner/bot/bot.h"

#include "planner/bot/gaze.h"
#include "planner/bot/struggle.h"
#include "planner/evolved/pilot.h"
#include "planner/paths/route.h"
#include "sim/ball.h"
#include "sim/elements.h"

#include "platform/libc.h"
#include "sim/missions.h"
#include "sim/outcome.h"

typedef struct {
    const char *name;
    bool plans;       // it knows where everything is; otherwise it has its eyes and the hints
    float reaction_s; // from seeing to tilting
    float wobble;     // of the tilt, as a share of full
    float push;       // its usual tilt
    float foresight;  // how well it allows for the ball's momentum
    float patience_s; // with no progress, before it stops trying altogether
    float guess;      // how far out its idea of its own size may be, with the gauge hidden
    float wary_d;     // how far ahead it looks for what a mission shuns
    Eyesight eyes;
} Ability;

static const Ability ABILITIES[SKILL_COUNT] = {
    [SKILL_NOVICE] = {"novice", false, 0.4f, 0.25f, 0.65f, 0, 300, 0.09f, 2.5f, {8, 35, 0.25f, 1}},
    [SKILL_CASUAL] =
        {"casual", false, 0.25f, 0.12f, 0.9f, 0.4f, 300, 0.05f, 2.5f, {14, 40, 0.08f, 0.4f}},
    [SKILL_EXPERT] = {"expert", true, 0, 0, 1, 1, 150, 0, 2, {0}},
    [SKILL_EVOLVED] = {.name = "evolved", .patience_s = 150},
};

static const struct {
    int work_per_tick, aim_every_ticks;
    float wobble_s;
    Patience patience;
    float back_off_s;
    float careful_push, careful_within_d, dash_beyond_d, dash_straightness;
    float wall_push, wall_within_d, tackle_within_d;
    float stops_short; // of an exact size, as a share of what passes
    float last_push;   // just before that
} TUNING = {.work_per_tick = 300,
            .aim_every_ticks = 4,
            .wobble_s = 0.5f,
            .patience = {2.5f, 4, 60},
            .back_off_s = 0.5f,
            .careful_push = 0.5f,
            .careful_within_d = 2,
            .dash_beyond_d = 8,
            .dash_straightness = 0.98f,
            .wall_push = 0.8f,
            .wall_within_d = 1.6f,
            .tackle_within_d = 3,
            .stops_short = 0.08f,
            .last_push = 0.35f};

enum { MOST_REACTION_TICKS = SIM_TICK_HZ };

struct Bot {
    const Ability *ability;
    int ball;
    Random random;
    Proof proof;
    Guide guide;
    Gaze gaze;
    Pilot pilot; // with a network, it decides alone

    vec3s aim; // level, and no longer than a full tilt
    bool dashes;
    vec2s wobble;
    vec2s decided[MOST_REACTION_TICKS]; // by tick, in a ring

    Struggle struggle;
    vec3s back_off;
    int back_off_until;
    int progress_tick, best_count;
    double stops_at_m; // in an exact mission
};

Bot *bot_create(const Sim *sim, int ball, Skill skill, const NeuralNetwork *network) {
    Bot *bot = memory_zeroed(1, sizeof *bot);
    bot->ability = &ABILITIES[skill];
    bot->ball = bot->guide.ball = ball;
    bot->progress_tick = sim->tick;
    bot->random = (Random){sim->seed * SIM_MAX_BALLS + (uint64_t)ball};
    bot->gaze = gaze_of(bot->ability->eyes, random_next(&bot->random));
    float off = bot->ability->guess * random_between(&(Random){~sim->seed}, -1, 1);
    bot->stops_at_m = missions_type(sim) == MISSION_EXACT
                          ? sim->rules.goal_diameter_m *
                                (1 + off - TUNING.stops_short * sim->level->mission.within)
                          : INFINITY;
    if (skill == SKILL_EVOLVED)
        bot->pilot = pilot_create(network, ball);
    if (bot->ability->plans) {
        proof_run(&bot->proof, sim);
        bot->guide.proof = &bot->proof;
    }
    return bot;
}

void bot_destroy(Bot *bot) {
    if (!bot)
        return;
    pilot_destroy(&bot->pilot);
    proof_destroy(&bot->proof);
    guide_destroy(&bot->guide);
    free(bot);
}

static vec3s level_direction(const Ball *ball, vec3s to) {
    return glms_vec3_normalize(v3_flat(glms_vec3_sub(to, ball->pose.position)));
}

static bool is_near_a_brink(const Guide *guide, const Ball *ball, int ahead) {
    for (int i = guide->passed; i <= ahead; i++) {
        const Waypoint *waypoint = &guide->route.items[i];
        if (waypoint->brink && glms_vec3_distance(waypoint->centre, ball->pose.position) <
                                   TUNING.careful_within_d * ball->diameter_m)
            return true;
    }
    return false;
}

static void aim_along_route(Bot *bot, const Sim *sim, const Ball *ball) {
    Guide *guide = &bot->guide;
    int ahead = route_look_ahead(guide);
    Leg leg = route_leg(guide, ahead);
    vec3s to = leg.toward;
    float diameter_m = (float)ball->diameter_m,
          distance_m = glms_vec3_distance(to, ball->pose.position);
    // At the end it pushes on at the prop itself, which may have moved.
    if (ahead == guide->route.count - 1 && leg.sort == LEG_ROLL && distance_m < diameter_m)
        to = route_target_place(guide);
    vec3s direction = level_direction(ball, to);

    // Hitting a wall at full speed would knock props off.
    Walker walker = walker_of(sim, ball->volume_m3);
    Hit wall;
    bool meets_wall =
        walker_cast(&walker, ball->pose.position,
                    v3_along(ball->pose.position, direction, TUNING.wall_within_d * diameter_m),
                    ball->radius_m / 2, &wall);
    float push = is_near_a_brink(guide, ball, ahead) ? TUNING.careful_push
                 : meets_wall                        ? TUNING.wall_push
                                                     : 1;
    push = fminf(push, leg.push);
    bot->aim = glms_vec3_scale(direction, push);
    bot->dashes =
        push == 1 && distance_m > TUNING.dash_beyond_d * diameter_m &&
        glms_vec3_dot(glms_vec3_normalize(ball->velocity), direction) > TUNING.dash_straightness;
}

// It keeps to the middle of an updraught until it is above where it is going.
static void stay_in_updraught(Bot *bot, const Sim *sim, const Ball *ball, const Guide *guide) {
    if (!ball->drive.lifted_by || !guide->has_route)
        return;
    Bounds column = elements_bounds(sim, ball->drive.lifted_by - 1);
    float wanted_y = guide->route.items[guide->route.count - 1].centre.y;
    if (ball->pose.position.y > fminf(wanted_y, column.max.y - ball->radius_m))
        return;
    vec3s inward = v3_flat(glms_vec3_sub(bounds_centre(column), ball->pose.position));
    bot->aim = v3_at_most(glms_vec3_divs(inward, 6 * ball->radius_m), 1);
    bot->dashes = false;
}

static bool has_rival_ahead(const Sim *sim, const Ball *ball, vec3s aim) {
    for (const Ball *rival = sim->balls; rival < sim->balls + SIM_MAX_BALLS; rival++) {
        if (rival != ball && rival->present && rival->picked_count > 0 &&
            glms_vec3_distance(rival->pose.position, ball->pose.position) <
                TUNING.tackle_within_d * ball->diameter_m &&
            glms_vec3_dot(level_direction(ball, rival->pose.position), glms_vec3_normalize(aim)) >
                0.9f)
            return true;
    }
    return false;
}

static void back_off(Bot *bot, const Sim *sim) {
    if (bot->ability->plans)
        guide_give_up(&bot->guide);
    gaze_give_up(&bot->gaze, sim);
    bot->back_off =
        heading_forward(heading_of(bot->aim) + GLM_PIf + random_between(&bot->random, -1.2f, 1.2f));
    bot->back_off_until = sim->tick + tuning_ticks(TUNING.back_off_s + bot->ability->reaction_s);
}

static void decide(Bot *bot, const Sim *sim, const Ball *ball, const Coach *coach) {
    LIST_EACH (event, sim->events) {
        if (event->type == EVENT_RESCUE && event->ball == bot->ball && !bot->guide.has_route)
            guide_start_afresh(&bot->guide);
    }
    if (bot->ability->plans)
        guide_think(&bot->guide, sim, TUNING.work_per_tick);
    if (struggle_is_in_vain(&bot->struggle, ball, &bot->guide, TUNING.patience))
        back_off(bot, sim);
    bot->dashes = false;
    if (sim->tick < bot->back_off_until) {
        bot->aim = bot->back_off;
    } else if (bot->guide.has_route) {
        if (sim->tick % TUNING.aim_every_ticks == 0)
            aim_along_route(bot, sim, ball);
    } else if (coach && coach->hinting && coach->hint.reason != HINT_GATE &&
               coach->guide.has_route && !bot->ability->plans) {
        bool is_there = glms_vec3_distance(coach->toward, ball->pose.position) < ball->radius_m &&
                        coach->guide.passed == coach->guide.route.count - 1;
        bot->aim = glms_vec3_scale(
            level_direction(ball, is_there ? route_target_place(&coach->guide) : coach->toward),
            coach->leg.push);
    } else if (!bot->ability->plans || bot->guide.idle_surveys || !bot->guide.surveying) {
        // With nothing to go for, an expert too rolls about: it may be penned in, or knock
        // something down.
        bot->aim = gaze_direction(&bot->gaze, sim, ball);
    } else if (bot->guide.search_goal == SEARCH_COURSE) {
        bot->aim = V3_ZERO;
    }
    stay_in_updraught(bot, sim, ball, coach && !bot->ability->plans ? &coach->guide : &bot->guide);
    bot->dashes |=
        sim->party == PARTY_VERSUS && (ball->rivalry.captor ? sim->tick % (SIM_TICK_HZ / 2) == 0
                                                            : has_rival_ahead(sim, ball, bot->aim));
}

// A slow random drift, with a spread of about 1.
static vec2s next_wobble(Bot *bot) {
    float ease = tuning_ease(TUNING.wobble_s), kick = sqrtf(6 * ease);
    for (int axis = 0; axis < 2; axis++)
        bot->wobble.raw[axis] +=
            random_between(&bot->random, -kick, kick) - ease * bot->wobble.raw[axis];
    return bot->wobble;
}

Input bot_input(Bot *bot, const Sim *sim, const Coach *coach) {
    const Ability *ability = bot->ability;
    const Ball *ball = &sim->balls[bot->ball];
    if (ball->picked_count + sim->opened_count > bot->best_count) {
        bot->best_count = ball->picked_count + sim->opened_count;
        bot->progress_tick = sim->tick;
    }
    if (sim_counted_diameter(sim, ball) >= bot->stops_at_m)
        return (Input){0};
    if (bot->pilot.network)
        return pilot_input(&bot->pilot, sim);
    decide(bot, sim, ball, coach);
    Likings likings = likings_of(sim, ball);
    vec3s aim = likings_swerve(&likings, ball, bot->aim, ability->wary_d);
    if (ability->plans && isfinite(likings.most_m3))
        aim = v3_at_most(aim, TUNING.last_push);
    bot->dashes &= !likings_shun_any(sim);

    // It leans against whatever speed it does not want, and never for more than it does.
    vec3s wanted = glms_vec3_scale(aim, ability->push);
    vec3s drift =
        v3_in_plane(glms_vec3_divs(v3_flat(glms_vec3_sub(ball->velocity, ball->drive.carried)),
                                   ball_top_speed(sim, ball)),
                    glms_vec3_normalize(wanted));
    wanted = v3_at_most(v3_along(wanted, drift, -ability->foresight), glms_vec3_norm(wanted));
    float heading = ball->camera.heading_rad;
    bot->decided[(sim->tick + tuning_ticks(ability->reaction_s)) % MOST_REACTION_TICKS] =
        (vec2s){{glms_vec3_dot(wanted, heading_right(heading)),
                 glms_vec3_dot(wanted, heading_forward(heading))}};

    Input input = {.buttons = bot->dashes && ball->drive.dash_ticks == 0 ? INPUT_DASH : 0};
    input_set_move(&input, glms_vec2_add(bot->decided[sim->tick % MOST_REACTION_TICKS],
                                         glms_vec2_scale(next_wobble(bot), ability->wobble)));
    return input;
}

bool bot_has_given_up(const Bot *bot, const Sim *sim) {
    return sim->tick - bot->progress_tick > tuning_ticks(bot->ability->patience_s);
}

const char *bot_skill_name(Skill skill) {
    return ABILITIES[skill].name;
}

bool bot_skill_named(const char *name, Skill *skill) {
    for (*skill = 0; *skill < SKILL_COUNT; ++*skill) {
        if (strcasecmp(name, ABILITIES[*skill].name) == 0)
            return true;
    }
    return false;
}
