#include "fitness.h"

#include "invariants.h"
#include "planner/evolved/pilot.h"
#include "platform/libc.h"
#include "round/settings.h"
#include "sim/outcome.h"

static const double UNREACHABLE_M = 1e5;

typedef LIST(Input) Decisions; // one for each PILOT_TICKS

static void write_settings(FILE *out, const Sim *sim) {
    SimSettings usual = sim_settings(sim->level),
                in_force = {sim->rules, sim->tuning, 0, sim->party};
    JsonWriter writer = {.file = out};
    writer_begin_object(&writer, NULL);
    for (int i = 0; i < settings_count(); i++) {
        const Setting *setting = settings_at(i);
        if (settings_get(&in_force, setting) != settings_get(&usual, setting))
            writer_exact(&writer, setting->name, settings_get(&in_force, setting));
    }
    writer_end_object(&writer);
}

static char *write_scenario(const Course *course, const Sim *sim, const Decisions *decisions) {
    char *text = NULL;
    size_t size;
    FILE *out = open_memstream(&text, &size);
    fprintf(out,
            "{\n\"format\": 1,\n\"seed\": %d,\n\"seconds\": %.4f,\n"
            "\"expect\": [{\"at\": \"end\", \"ball.present\": \"yes\"}],\n"
            "\"level\": %s,\n\"set\": ",
            course->seed, sim_seconds(sim), course->json);
    write_settings(out, sim);
    fputs(",\n\"inputs\": [\n", out);
    for (int i = 0; i < decisions->count; i++) {
        vec2s move = input_move(decisions->items[i]);
        fprintf(out, "{\"at\": %g, \"move\": [%.3f, %.3f]%s},\n",
                (double)i * PILOT_TICKS / SIM_TICK_HZ, move.x, move.y,
                decisions->items[i].buttons ? ", \"press\": \"dash\"" : "");
    }
    fputs("]\n}\n", out);
    fclose(out);
    return text;
}

bool fitness_play(const NeuralNetwork *network, const Course *course, CourseResult *result,
                  Error *error) {
    SimSettings settings = sim_settings(course->level);
    settings.seed = (uint64_t)course->seed;
    settings.rules.seconds = 0;
    settings.rules.goal_diameter_m = UNREACHABLE_M;
    for (int i = 0; i < course->sets->count; i++) {
        if (!settings_assign(&settings, course->sets->items[i], error))
            return false;
    }
    Sim *sim = sim_create(course->level, &settings, error);
    if (!sim)
        return false;
    *result = (CourseResult){0};
    Pilot pilot = pilot_create(network, 0);
    Invariants invariants = {0};
    Decisions decisions = {0};
    Error breach;
    for (TickInput input = {0};; sim_step(sim, &input)) {
        if (!result->scenario && !invariants_hold(&invariants, sim, &input, &breach)) {
            error_set(&result->breach, "%s, at tick %d", breach.text, sim->tick);
            result->scenario = write_scenario(course, sim, &decisions);
        }
        if (sim->outcome != OUTCOME_PLAYING || sim_seconds(sim) >= course->seconds)
            break;
        input.inputs[0] = pilot_input(&pilot, sim);
        if (sim->tick % PILOT_TICKS == 0)
            LIST_PUSH(decisions, input.inputs[0]);
    }
    result->growth = sim->balls[0].diameter_m / course->level->ball.diameter_m;
    LIST_FREE(decisions);
    pilot_destroy(&pilot);
    sim_destroy(sim);
    return true;
}
