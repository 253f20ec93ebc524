#include "round/replay.h"

#include "core/log.h"
#include "round/replay_format.h"
#include "round/replay_writer.h"
#include "round/settings.h"

#include <string.h>

// Reading past the end gives zeros and sets `ran_out`, so that a record is judged once, whole.
typedef struct {
    const FileData *data;
    size_t at;
    bool ran_out;
} ReplayReader;

typedef struct {
    RecordType type;
    char name[64];
    double value;
    Command command;
    Drawing drawing; // of a command to give
    int run_length;
    Outcome outcome;
    int picked_count;
    uint64_t hash;
} Record;

static const char *take_bytes(ReplayReader *reader, size_t size) {
    reader->ran_out |= size > reader->data->size - reader->at;
    if (reader->ran_out)
        return NULL;
    reader->at += size;
    return reader->data->bytes + reader->at - size;
}

static uint64_t take_number(ReplayReader *reader, int size) {
    const char *bytes = take_bytes(reader, (size_t)size);
    uint64_t value = 0;
    for (int i = 0; bytes && i < size; i++)
        value |= (uint64_t)(uint8_t)bytes[i] << 8 * i;
    return value;
}

static double take_real(ReplayReader *reader) {
    uint64_t bits = take_number(reader, 8);
    double value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static const char *take_text(ReplayReader *reader, Arena *arena) {
    size_t length = take_number(reader, 2);
    const char *bytes = take_bytes(reader, length);
    return bytes ? memcpy(arena_alloc(arena, length + 1, 1), bytes, length) : "";
}

static bool take_input(ReplayReader *reader, Input *inputs) {
    int fields = (int)take_number(reader, 1);
    Input *input = &inputs[fields & INPUT_BALL_MASK];
    if (fields & INPUT_HAS_MOVE) {
        input->right = (int8_t)take_number(reader, 1);
        input->forward = (int8_t)take_number(reader, 1);
    }
    if (fields & INPUT_HAS_LOOK) {
        input->turn_right = (int16_t)take_number(reader, 2);
        input->look_up = (int16_t)take_number(reader, 2);
    }
    if (fields & INPUT_HAS_BUTTONS)
        input->buttons = (uint8_t)take_number(reader, 1);
    return !(fields & INPUT_UNUSED_BITS);
}

static Command take_command(ReplayReader *reader) {
    Command command = {.type = (CommandType)take_number(reader, 1)};
    command.ball = (int)take_number(reader, 1);
    command.prop = (int32_t)take_number(reader, 4);
    for (int axis = 0; axis < 3; axis++) {
        double offset = take_real(reader);
        command.offset.raw[axis] = fabs(offset) < FLT_MAX ? (float)offset : NAN;
    }
    return command;
}

static void take_name(ReplayReader *reader, char *name, size_t size) {
    size_t length = take_number(reader, 2);
    const char *bytes = take_bytes(reader, length);
    snprintf(name, size, "%.*s", bytes ? (int)length : 0, bytes ? bytes : "");
}

static bool take_drawing(ReplayReader *reader, Drawing *drawing) {
    uint64_t rgb = take_number(reader, 3);
    drawing->color = (Color){(uint8_t)rgb, (uint8_t)(rgb >> 8), (uint8_t)(rgb >> 16), 255};
    take_name(reader, drawing->name, sizeof drawing->name);
    drawing->count = (int)take_number(reader, 1);
    bool fits = drawing->count <= DRAWING_MOST_POINTS;
    for (int i = 0; fits && i < 2 * drawing->count; i++) {
        uint64_t place = take_number(reader, 2);
        fits = place <= DRAWING_SIDE;
        drawing->points[i / 2][i % 2] = (int16_t)place;
    }
    return fits;
}

// Stops before a run's check bytes. Returns false for a record that makes no sense.
static bool take_record(ReplayReader *reader, Input *inputs, Record *record) {
    *record = (Record){.type = (RecordType)take_number(reader, 1)};
    switch (record->type) {
    case RECORD_SETTING:
        take_name(reader, record->name, sizeof record->name);
        record->value = take_real(reader);
        return true;
    case RECORD_INPUT:
        return take_input(reader, inputs);
    case RECORD_COMMAND:
        record->command = take_command(reader);
        return record->command.type == COMMAND_GIVE ? take_drawing(reader, &record->drawing)
                                                    : record->command.type < COMMAND_TYPE_COUNT;
    case RECORD_RUN:
        record->run_length = (int)take_number(reader, 1);
        return record->run_length > 0 && record->run_length <= REPLAY_MOST_RUN;
    case RECORD_END:
        record->outcome = (Outcome)take_number(reader, 1);
        record->value = take_real(reader);
        record->picked_count = (int32_t)take_number(reader, 4);
        record->hash = take_number(reader, 8);
        return record->outcome <= OUTCOME_LOST && isfinite(record->value) &&
               record->picked_count >= 0;
    }
    return false;
}

static void take_models(Replay *replay, ReplayReader *reader) {
    replay->props_folder = take_text(reader, &replay->texts);
    for (const char *name; replay->models.count <= LEVEL_MAX_EXHIBITOR_MODELS &&
                           *(name = take_text(reader, &replay->texts));)
        LIST_PUSH(replay->models, name);
}

static bool read_header(Replay *replay, ReplayReader *reader, Error *error) {
    size_t compared = replay->data.size < REPLAY_MAGIC_SIZE ? replay->data.size : REPLAY_MAGIC_SIZE;
    if (compared == 0 || memcmp(replay->data.bytes, REPLAY_MAGIC, compared) != 0)
        return error_set(error, "%s: this is not a replay: make one with --record", replay->path);
    take_bytes(reader, REPLAY_MAGIC_SIZE);
    int format = replay->format = (int)take_number(reader, 2);
    if (format > REPLAY_FORMAT)
        return error_set(
            error, "%s: replay format %d is newer than this program reads (%d): update Korokoro",
            replay->path, format, REPLAY_FORMAT);
    if (format == 0 && !reader->ran_out)
        return error_set(error, "%s: byte %d: the replay is damaged: copy it again", replay->path,
                         REPLAY_MAGIC_SIZE);
    replay->sim_version = (int)take_number(reader, 2);
    replay->seed = take_number(reader, 8);
    replay->level_fingerprint = take_number(reader, 8);
    replay->level_name = take_text(reader, &replay->texts);
    replay->level_source = take_text(reader, &replay->texts);
    replay->physics = take_text(reader, &replay->texts);
    if (format == 2 ||
        (format > 2 && take_number(reader, 1))) // format 1 has none, and 2 always has
        take_models(replay, reader);
    replay->first_record = reader->at;
    return !reader->ran_out ||
           error_set(error, "%s: the replay is cut short before its first tick: copy it again",
                     replay->path);
}

static bool survey_records(Replay *replay, ReplayReader *reader, Error *error) {
    Input inputs[SIM_MAX_BALLS];
    while (!replay->complete) {
        size_t start = reader->at;
        Record record;
        bool valid = take_record(reader, inputs, &record);
        if (reader->ran_out)
            return true;
        if (!valid)
            return error_set(error,
                             "%s: byte %zu: the replay is damaged after tick %d: cut it off there "
                             "to play that far",
                             replay->path, start, replay->tick_count);
        size_t ticks = (size_t)fmin(record.run_length, (double)(reader->data->size - reader->at));
        take_bytes(reader, ticks);
        replay->tick_count += (int)ticks;
        if (record.type != RECORD_END)
            continue;
        replay->complete = true;
        replay->outcome = record.outcome;
        replay->diameter_m = record.value;
        replay->picked_count = record.picked_count;
        replay->hash = record.hash;
    }
    return true;
}

bool replay_parse(Replay *replay, const char *path, FileData data, Error *error) {
    *replay = (Replay){.path = path, .data = data};
    ReplayReader reader = {.data = &replay->data};
    bool ok = read_header(replay, &reader, error) && survey_records(replay, &reader, error);
    replay_rewind(replay);
    return ok;
}

bool replay_open(Replay *replay, const char *path, Error *error) {
    *replay = (Replay){0};
    FileData data;
    return file_read(path, REPLAY_LIMIT_MIB, &data, error) &&
           replay_parse(replay, path, data, error);
}

void replay_close(Replay *replay) {
    free(replay->data.bytes);
    arena_destroy(&replay->texts);
    LIST_FREE(replay->models);
    LIST_FREE(replay->commands);
    LIST_FREE(replay->drawings);
    *replay = (Replay){0};
}

bool replay_find_level(const Replay *replay, Path *level, Error *error) {
    const char *source = replay->level_source, *slash = strrchr(source, '/');
    *level = paths_format("%s", source);
    if (!*source)
        return error_set(error, "%s: it is of a stand's own level: name that level's file as well",
                         replay->path);
    if (!slash || file_is_regular(source))
        return true;
    *level = paths_format("%s%s", strchr(replay->path, '/') ? "" : "./",
                          paths_beside(replay->path, slash + 1).text);
    return file_is_regular(level->text) ||
           error_set(error,
                     "%s: its level is no longer at %.500s: put that file beside the replay, or "
                     "name the level as well",
                     replay->path, source);
}

bool replay_find_props(const Replay *replay, Path *folder, Error *error) {
    const char *source = replay->props_folder;
    *folder = paths_format("%s", source);
    if (!*source)
        return error_set(error, "%s: it has a stand's own models: name their folder with --props",
                         replay->path);
    if (!file_is_folder(source))
        *folder = paths_beside(replay->path, paths_name(source));
    return file_is_folder(folder->text) ||
           error_set(error,
                     "%s: it was recorded with the models in %.500s, which is no longer there: put "
                     "that folder beside the replay, or name it with --props",
                     replay->path, source);
}

static bool has_model(const Level *level, const char *name) {
    LIST_EACH (rule, level->scatters) {
        if (rule->taker_diameter_m > 0 && strcmp(strrchr(rule->path, '/') + 1, name) == 0)
            return true;
    }
    return false;
}

static bool expect_models(const Replay *replay, const Level *level, Error *error) {
    if (level->extras.props_folder && !replay->props_folder)
        return error_set(error, "%s: it was recorded without --props: leave that out",
                         replay->path);
    LIST_EACH (name, replay->models) {
        if (!has_model(level, *name))
            return error_set(error,
                             "%s: it was recorded with the model \"%.200s\", which is missing: put "
                             "it in the folder of --props",
                             replay->path, *name);
    }
    return true;
}

bool replay_settings(const Replay *replay, const Level *level, SimSettings *settings,
                     Error *error) {
    if (replay->level_fingerprint != level->fingerprint) {
        if (*replay->level_name && strcmp(replay->level_name, level->name) != 0)
            return error_set(error,
                             "%s: this replay is of another level, \"%.100s\", not \"%.100s\": "
                             "play it with %.500s",
                             replay->path, replay->level_name, level->name,
                             *replay->level_source ? replay->level_source
                                                   : "the stand's own level");
        if (!expect_models(replay, level, error))
            return false;
        log_warning("%s: recorded in another version of the level \"%.100s\"%s, so it may diverge",
                    replay->path, level->name,
                    replay->props_folder ? " or of the models of --props" : "");
    }
    *settings = sim_settings(level);
    settings->seed = replay->seed;
    settings->rules.keep_rolling = false; // it is recorded where it was on
    ReplayReader reader = {.data = &replay->data, .at = replay->first_record};
    Input inputs[SIM_MAX_BALLS];
    for (Record record; take_record(&reader, inputs, &record) && record.type == RECORD_SETTING &&
                        !reader.ran_out;) {
        Error reason;
        if (!settings_set(settings, record.name, record.value, &reason))
            log_warning("%s: ignoring a setting: %s", replay->path, reason.text);
    }
    return true;
}

void replay_write_public(const Replay *replay, FILE *file) {
    enum { FIRST_TEXT_AT = REPLAY_MAGIC_SIZE + 2 + 2 + 8 + 8 };
    bool is_own = strchr(replay->level_source, '/');
    // A level with no name goes by its file's.
    bool is_unnamed =
        is_own && strcmp(replay->level_name, paths_stem(replay->level_source).text) == 0;
    fwrite(replay->data.bytes, 1, FIRST_TEXT_AT, file);
    recorder_put_text(file, is_unnamed ? "" : replay->level_name);
    recorder_put_text(file, is_own ? "" : replay->level_source);
    recorder_put_text(file, replay->physics);
    if (replay->format > 2)
        fputc(replay->props_folder != NULL, file);
    for (int i = 0; i < 2 && replay->props_folder; i++) // no folder, and the end of no models
        recorder_put_text(file, "");

    ReplayReader reader = {.data = &replay->data, .at = replay->first_record};
    Input inputs[SIM_MAX_BALLS];
    for (Record record = {0}; record.type != RECORD_END;) {
        size_t start = reader.at;
        if (!take_record(&reader, inputs, &record) || reader.ran_out)
            return;
        take_bytes(&reader, (size_t)record.run_length);
        if (record.command.type != COMMAND_GIVE && record.command.type != COMMAND_TAKE_BACK)
            fwrite(replay->data.bytes + start, 1, reader.at - start, file);
    }
}

bool replay_ends_as(const Replay *replay, const Sim *sim) {
    return replay->hash == (replay->format > 2 ? sim_hash(sim) : sim_pose_hash(sim));
}

void replay_rewind(Replay *replay) {
    replay->cursor = (ReplayCursor){.at = replay->first_record};
}

TickInput replay_next(Replay *replay, uint8_t *check) {
    ReplayCursor *cursor = &replay->cursor;
    ReplayReader reader = {.data = &replay->data, .at = cursor->at};
    replay->commands.count = replay->drawings.count = 0;
    for (Record record; cursor->run_left == 0 && take_record(&reader, cursor->inputs, &record);) {
        cursor->run_left = record.run_length;
        if (record.type != RECORD_COMMAND)
            continue;
        LIST_PUSH(replay->commands, record.command);
        if (record.command.type == COMMAND_GIVE)
            LIST_PUSH(replay->drawings, record.drawing);
    }
    int given = 0;
    LIST_EACH (command, replay->commands) {
        if (command->type == COMMAND_GIVE && !replay->hides_gifts)
            command->drawing = &replay->drawings.items[given++];
    }
    cursor->run_left--;
    *check = (uint8_t)take_number(&reader, 1);
    cursor->at = reader.at;

    TickInput tick = {.commands = replay->commands.items, .command_count = replay->commands.count};
    memcpy(tick.inputs, cursor->inputs, sizeof tick.inputs);
    return tick;
}
