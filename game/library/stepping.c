// Inputs, commands and ticks.
#include "library/internal.h"
#include "platform/libc.h"

static bool give_input(LibraryCall *call, Error *error) {
    const KorokoroSimInput *input = call->given;
    if (!library_expect_ball(call->number, error) || !library_expect(input, "input", error))
        return false;
    const Round *round = &call->sim->round;
    if (round->bots[call->number] || round->config.replay ||
        (call->number == 0 && round->options.callers_input))
        return error_set(error, "a bot, a replay or an input file steers ball %d", call->number);
    ScriptEntry entry = {.tick = round->sim->tick,
                         .presses = input->presses & (INPUT_DASH | INPUT_QUICK_TURN | INPUT_VIEW)};
    for (int axis = 0; axis < 2; axis++) {
        if (!isfinite(input->move[axis]) || !isfinite(input->look[axis]))
            return error_set(error, "an input is not a number: give -1 to 1");
        entry.move.raw[axis] = (float)fmin(fmax(input->move[axis], -1), 1);
        entry.look.raw[axis] = (float)fmin(fmax(input->look[axis], -1), 1);
    }
    script_continue_with(&call->sim->scripts[call->number], entry);
    return true;
}

bool korokoro_sim_input(KorokoroSim *sim, int ball, const KorokoroSimInput *input) {
    return library_call(give_input, &(LibraryCall){sim, .number = ball, .given = input});
}

static bool find_command(const char *name, CommandType *type, Error *error) {
    char names[] = COMMAND_NAMES, *rest = names;
    for (int place = 0; rest; place++) {
        *type = command_type_at(place);
        if (strcasecmp(strsep(&rest, " "), name) == 0)
            return true;
    }
    return error_set(error, "no command \"%.64s\": use one of " COMMAND_NAMES, name);
}

static bool give_command(LibraryCall *call, Error *error) {
    Command command = {.ball = call->number, .prop = call->other};
    if (call->sim->round.config.replay)
        return error_set(error, "a replay takes no commands");
    bool ok = library_expect(call->name, "name", error) &&
              find_command(call->name, &command.type, error) &&
              library_expect_ball(command.ball, error) &&
              ((command.prop == NO_PROP && command.type != COMMAND_PUT_BACK) ||
               library_expect_prop(call->sim, command.prop, error)) &&
              library_read_vector(call->given, &command.offset, error);
    if (ok)
        round_command(&call->sim->round, command);
    return ok;
}

bool korokoro_sim_command(KorokoroSim *sim, const char *name, int ball, int prop,
                          const double vector[3]) {
    return library_call(give_command, &(LibraryCall){sim, name, ball, prop, .given = vector});
}

static bool step(LibraryCall *call, Error *error) {
    KorokoroSim *handle = call->sim;
    const Sim *sim = handle->round.sim;
    if (call->number < 0)
        return error_set(error, "cannot step %d ticks: give 0 or more", call->number);
    handle->events.count = 0;
    for (; call->other < call->number && !round_has_ended(&handle->round); call->other++) {
        Input inputs[SIM_MAX_BALLS];
        for (int ball = 0; ball < SIM_MAX_BALLS; ball++)
            inputs[ball] = script_input(&handle->scripts[ball], sim->tick);
        round_step_all(&handle->round, inputs);
        probe_count_events(&handle->seen);
        LIST_EACH (event, sim->events)
            LIST_PUSH(handle->events,
                      (KorokoroSimEvent){sim_event_name(event->type), sim->tick, event->ball,
                                         event->prop, event->strength});
    }
    return true;
}

int korokoro_sim_step(KorokoroSim *sim, int ticks) {
    LibraryCall call = {sim, .number = ticks};
    return library_call(step, &call) ? call.other : -1;
}
