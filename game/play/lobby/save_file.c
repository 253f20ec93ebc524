#include "play/lobby/save_file.h"

#include "core/file.h"
#include "core/json/node.h"
#include "core/json/writer.h"
#include "core/log.h"
#include "core/saved_file.h"
#include "level/kind.h"
#include "platform/libc.h"
#include "sim/missions.h"

#include <limits.h>
#include <string.h>

#define MODE_NAMES "timed race free scored"

const PreferenceRule PREFERENCES[PREFERENCE_COUNT] = {
    [PREFER_SENSITIVITY] = {"sensitivity", "Sensitivity", "low normal high", 2, 1},
    [PREFER_INVERT_ROLL] = {"invert_roll", "Invert forward and back", NULL, 1, 0},
    [PREFER_INVERT_TURN] = {"invert_turn", "Invert looking round", NULL, 1, 0},
    [PREFER_INVERT_PITCH] = {"invert_pitch", "Invert looking up", NULL, 1, 0},
    [PREFER_REDUCED_MOTION] = {"reduced_motion", "Reduced motion", NULL, 1, 0},
    [PREFER_HINTS] = {"hints", "Hints", NULL, 1, 1},
    [PREFER_MUSIC] = {"music", "Music", NULL, 100, 80},
    [PREFER_EFFECTS] = {"effects", "Effects", NULL, 100, 100},
    [PREFER_LANGUAGE] = {"language", "Language on the screen", "auto " I18N_TAGS, I18N_COUNT, 0},
};

static int index_of_best(const SaveFile *save_file, const char *level, ClockMode mode) {
    for (int i = 0; i < save_file->bests.count; i++) {
        if (save_file->bests.items[i].mode == mode &&
            strcmp(save_file->bests.items[i].level, level) == 0)
            return i;
    }
    return -1;
}

const Best *save_file_best(const SaveFile *save_file, const char *level, ClockMode mode) {
    int index = index_of_best(save_file, level, mode);
    return index < 0 ? NULL : &save_file->bests.items[index];
}

static bool beats(const Best *result, const Best *best, MissionType scored_as) {
    if (result->won != best->won)
        return result->won;
    if (!result->won)
        return result->diameter_m > best->diameter_m;
    if (result->mode != MODE_SCORED)
        return result->seconds < best->seconds;
    return result->stars != best->stars
               ? result->stars > best->stars
               : missions_score_beats(scored_as, result->score, best->score);
}

bool save_file_note_result(SaveFile *save_file, Best result, MissionType scored_as) {
    int index = index_of_best(save_file, result.level, result.mode);
    if (index < 0) {
        result.level = arena_text(&save_file->texts, result.level);
        LIST_PUSH(save_file->bests, result);
        return save_file->changed = true;
    }
    Best *best = &save_file->bests.items[index];
    if (!beats(&result, best, scored_as))
        return false;
    result.level = best->level;
    *best = result;
    return save_file->changed = true;
}

const Collected *save_file_collected(const SaveFile *save_file, const char *id) {
    LIST_EACH (entry, save_file->collection) {
        if (strcmp(entry->id, id) == 0)
            return entry;
    }
    return NULL;
}

bool save_file_collect(SaveFile *save_file, Collected more) {
    save_file->changed = true;
    const Collected *known = save_file_collected(save_file, more.id);
    if (known) {
        int *count = &save_file->collection.items[known - save_file->collection.items].count;
        *count = more.count > INT_MAX - *count ? INT_MAX : *count + more.count;
        return false;
    }
    Arena *texts = &save_file->texts;
    LIST_PUSH(save_file->collection,
              (Collected){arena_text(texts, more.id), arena_text(texts, more.name),
                          arena_text(texts, more.name_ja), more.count});
    return true;
}

static void read_all(SaveFile *save_file, Node root) {
    const Range any = {0, 1e9};
    node_expect_keys(root, "format level settings best collection presents wearing");
    const char *level = node_text(node_get(root, "level"), NULL);
    save_file->level = level ? arena_text(&save_file->texts, level) : NULL;
    Node settings = node_get(root, "settings");
    node_expect_keys(settings, "sensitivity invert_roll invert_turn invert_pitch reduced_motion "
                               "hints music effects language");
    for (int i = 0; i < PREFERENCE_COUNT; i++) {
        const PreferenceRule *rule = &PREFERENCES[i];
        Node value = node_get(settings, rule->key);
        save_file->preferences[i] = rule->choices ? node_choice(value, rule->choices, rule->usual)
                                    : rule->most == 1
                                        ? node_boolean(value, rule->usual)
                                        : node_integer(value, (Range){0, rule->most}, rule->usual);
    }
    NODE_EACH (best, node_get(root, "best"))
        save_file_note_result(
            save_file,
            (Best){node_text(node_require(best, "level", "\"desk\""), ""),
                   (ClockMode)node_choice(node_get(best, "mode"), MODE_NAMES, MODE_FREE),
                   node_boolean(node_get(best, "won"), false),
                   node_number(node_get(best, "seconds"), any, 0),
                   node_number(node_get(best, "diameter"), any, 0),
                   node_integer(node_get(best, "stars"), (Range){0, 3}, 0),
                   node_number(node_get(best, "score"), (Range){0, 1e18}, 0)},
            MISSION_SIZE);
    NODE_EACH (hat, node_get(root, "presents"))
        save_file->has_hat[node_choice(hat, HAT_NAMES, 0)] = true;
    save_file->wearing = node_choice(node_get(root, "wearing"), "nothing " HAT_NAMES, 0);
    NODE_EACH (entry, node_get(root, "collection")) {
        const char *id = node_text(node_require(entry, "kind", "\"apple\""), "");
        const char *name = node_text(node_get(entry, "name"), id);
        save_file_collect(
            save_file, (Collected){id, name, node_text(node_get(entry, "name_ja"), name),
                                   node_integer(node_get(entry, "count"), (Range){1, INT_MAX}, 1)});
    }
}

static bool read_saved(void *context, Node root) {
    SaveFile *save_file = context;
    read_all(save_file, root);
    save_file->changed = !node_ok(root); // what could be read of a damaged file is kept
    return node_ok(root);
}

void save_file_open(SaveFile *save_file, const char *data_folder) {
    *save_file =
        (SaveFile){.path = data_folder ? paths_format("%s/home.json", data_folder) : (Path){""}};
    for (int i = 0; i < PREFERENCE_COUNT; i++)
        save_file->preferences[i] = PREFERENCES[i].usual;
    if (saves_load(save_file->path.text, SAVE_FILE_FORMAT, read_saved, save_file, &(Error){""}) ==
        SAVED_LEFT_ALONE)
        save_file->path.text[0] = '\0';
}

static void write_choice(JsonWriter *writer, const char *key, const char *choices, int index) {
    for (; index > 0; index--)
        choices = strchr(choices, ' ') + 1;
    char word[16];
    snprintf(word, sizeof word, "%.*s", (int)strcspn(choices, " "), choices);
    writer_text(writer, key, word);
}

static void write_all(const SaveFile *save_file, JsonWriter *writer) {
    writer_begin_object(writer, NULL);
    writer_integer(writer, "format", SAVE_FILE_FORMAT);
    if (save_file->level)
        writer_text(writer, "level", save_file->level);
    writer_begin_object(writer, "settings");
    for (int i = 0; i < PREFERENCE_COUNT; i++) {
        const PreferenceRule *rule = &PREFERENCES[i];
        if (rule->choices)
            write_choice(writer, rule->key, rule->choices, save_file->preferences[i]);
        else if (rule->most == 1)
            writer_boolean(writer, rule->key, save_file->preferences[i]);
        else
            writer_integer(writer, rule->key, save_file->preferences[i]);
    }
    writer_end_object(writer);
    writer_begin_list(writer, "best");
    LIST_EACH (best, save_file->bests) {
        writer_begin_object(writer, NULL);
        writer_text(writer, "level", best->level);
        write_choice(writer, "mode", MODE_NAMES, (int)best->mode);
        writer_boolean(writer, "won", best->won);
        writer_number(writer, "seconds", best->seconds);
        writer_number(writer, "diameter", best->diameter_m);
        if (best->mode == MODE_SCORED) {
            writer_integer(writer, "stars", best->stars);
            writer_number(writer, "score", best->score);
        }
        writer_end_object(writer);
    }
    writer_end_list(writer);
    writer_begin_list(writer, "collection");
    LIST_EACH (entry, save_file->collection) {
        writer_begin_object(writer, NULL);
        writer_text(writer, "kind", entry->id);
        writer_text(writer, "name", entry->name);
        writer_text(writer, "name_ja", entry->name_ja);
        writer_integer(writer, "count", entry->count);
        writer_end_object(writer);
    }
    writer_end_list(writer);
    writer_begin_list(writer, "presents");
    for (int hat = 0; hat < HAT_COUNT; hat++) {
        if (save_file->has_hat[hat])
            write_choice(writer, NULL, HAT_NAMES, hat);
    }
    writer_end_list(writer);
    write_choice(writer, "wearing", "nothing " HAT_NAMES, save_file->wearing);
    writer_end_object(writer);
}

static FileData text_of(const SaveFile *save_file) {
    FileData text = {0};
    JsonWriter writer = {.file = open_memstream(&text.bytes, &text.size)};
    if (writer.file) {
        write_all(save_file, &writer);
        fclose(writer.file);
    }
    return text;
}

void save_file_save(SaveFile *save_file) {
    FileData text =
        save_file->changed && save_file->path.text[0] ? text_of(save_file) : (FileData){0};
    if (!text.size)
        return;
    saves_write_later(save_file->path.text, text.bytes, text.size);
    save_file->changed = false;
    free(text.bytes);
}

void save_file_close(SaveFile *save_file) {
    save_file_save(save_file);
    saves_try_now();
    LIST_FREE(save_file->bests);
    LIST_FREE(save_file->collection);
    arena_destroy(&save_file->texts);
}

const char *collected_name(const Collected *collected, Language language) {
    const Kind kind = {
        .name = collected->name, .plural = collected->name, .name_ja = collected->name_ja};
    return kind_name(&kind, 1, language);
}
