#include "round/replay_writer.h"

#include "core/file.h"
#include "platform/paths.h"
#include "round/settings.h"

#include <string.h>

static void put_number(FILE *file, uint64_t value, int size) {
    for (int i = 0; i < size; i++)
        fputc((int)(value >> 8 * i & 0xff), file);
}

static void put_real(FILE *file, double value) {
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    put_number(file, bits, 8);
}

void recorder_put_text(FILE *file, const char *text) {
    size_t length = strnlen(text, UINT16_MAX);
    put_number(file, length, 2);
    fwrite(text, 1, length, file);
}

static void put_models(FILE *file, const Level *level) {
    recorder_put_text(file, paths_resolved(level->extras.props_folder).text);
    LIST_EACH (rule, level->scatters) {
        if (rule->taker_diameter_m > 0)
            recorder_put_text(file, strrchr(rule->path, '/') + 1);
    }
    recorder_put_text(file, "");
}

uint8_t recorder_check_of(const Sim *sim) {
    return (uint8_t)(sim_quick_hash(sim) * 0x9e3779b97f4a7c15u >> 56);
}

void recorder_begin(Recorder *recorder, FILE *file, const char *path, const Sim *sim,
                    const char *level_source) {
    *recorder = (Recorder){.file = file, .path = path};
    fputs(REPLAY_MAGIC, file);
    put_number(file, REPLAY_FORMAT, 2);
    put_number(file, SIM_VERSION, 2);
    put_number(file, sim->seed, 8);
    put_number(file, sim->level->fingerprint, 8);
    recorder_put_text(file, sim->level->name);
    recorder_put_text(file, level_source);
    recorder_put_text(file, physics_version());
    fputc(sim->level->extras.props_folder != NULL, file);
    if (sim->level->extras.props_folder)
        put_models(file, sim->level);

    SimSettings in_force = {sim->rules, sim->tuning, sim->seed, sim->party},
                usual = sim_settings(sim->level);
    usual.rules.keep_rolling = false;
    for (int i = 0; i < settings_count(); i++) {
        const Setting *setting = settings_at(i);
        if (setting->type != SETTING_RULE &&
            settings_get(&in_force, setting) == settings_get(&usual, setting))
            continue;
        fputc(RECORD_SETTING, file);
        recorder_put_text(file, setting->name);
        put_real(file, settings_get(&in_force, setting));
    }
    fflush(file);
}

bool recorder_open(Recorder *recorder, const char *path, const Sim *sim, const char *level_source,
                   Error *error) {
    FILE *file = file_create(path, error);
    if (file)
        recorder_begin(recorder, file, path, sim, level_source);
    return file != NULL;
}

static void end_run(Recorder *recorder) {
    if (recorder->run_length == 0)
        return;
    fputc(RECORD_RUN, recorder->file);
    fputc(recorder->run_length, recorder->file);
    fwrite(recorder->checks, 1, (size_t)recorder->run_length, recorder->file);
    recorder->run_length = 0;
}

static void put_changes(Recorder *recorder, int ball, Input input) {
    Input *last = &recorder->inputs[ball];
    int fields =
        (input.right != last->right || input.forward != last->forward ? INPUT_HAS_MOVE : 0) |
        (input.turn_right != last->turn_right || input.look_up != last->look_up ? INPUT_HAS_LOOK
                                                                                : 0) |
        (input.buttons != last->buttons ? INPUT_HAS_BUTTONS : 0);
    if (!fields)
        return;
    end_run(recorder);
    FILE *file = recorder->file;
    fputc(RECORD_INPUT, file);
    fputc(ball | fields, file);
    if (fields & INPUT_HAS_MOVE) {
        fputc((uint8_t)input.right, file);
        fputc((uint8_t)input.forward, file);
    }
    if (fields & INPUT_HAS_LOOK) {
        put_number(file, (uint16_t)input.turn_right, 2);
        put_number(file, (uint16_t)input.look_up, 2);
    }
    if (fields & INPUT_HAS_BUTTONS)
        fputc(input.buttons, file);
    *last = input;
}

static void put_drawing(FILE *file, const Drawing *drawing) {
    fwrite(&drawing->color, 1, 3, file);
    recorder_put_text(file, drawing->name);
    fputc(drawing->count, file);
    for (int i = 0; i < 2 * drawing->count; i++)
        put_number(file, (uint16_t)drawing->points[i / 2][i % 2], 2);
}

static void put_command(Recorder *recorder, const Command *command) {
    // The round ignored these, and cut down to a byte they could mean something else.
    if ((unsigned)command->type >= COMMAND_TYPE_COUNT || (unsigned)command->ball >= SIM_MAX_BALLS ||
        (command->type == COMMAND_GIVE && !command->drawing))
        return;
    end_run(recorder);
    fputc(RECORD_COMMAND, recorder->file);
    fputc((int)command->type, recorder->file);
    fputc(command->ball, recorder->file);
    put_number(recorder->file, (uint32_t)command->prop, 4);
    for (int axis = 0; axis < 3; axis++)
        put_real(recorder->file, command->offset.raw[axis]);
    if (command->type == COMMAND_GIVE)
        put_drawing(recorder->file, command->drawing);
}

void recorder_add_tick(Recorder *recorder, const Sim *sim, const TickInput *tick) {
    if (sim->tick == recorder->last_tick)
        return; // the round had ended, and ignored the step
    recorder->last_tick = sim->tick;
    for (int ball = 0; ball < SIM_MAX_BALLS; ball++)
        put_changes(recorder, ball, tick->inputs[ball]);
    for (int i = 0; i < tick->command_count; i++)
        put_command(recorder, &tick->commands[i]);
    recorder->checks[recorder->run_length++] = recorder_check_of(sim);
    if (sim->tick % REPLAY_MOST_RUN == 0 || recorder->run_length == REPLAY_MOST_RUN) {
        end_run(recorder);
        fflush(recorder->file);
    }
}

bool recorder_close(Recorder *recorder, const Sim *sim, Error *error) {
    FILE *file = recorder->file;
    if (!file)
        return true;
    end_run(recorder);
    fputc(RECORD_END, file);
    fputc((int)sim->outcome, file);
    put_real(file, sim->balls[0].diameter_m);
    put_number(file, (uint32_t)sim->balls[0].picked_count, 4);
    put_number(file, sim_hash(sim), 8);
    recorder->file = NULL;
    return file_finish(file, recorder->path, error);
}
