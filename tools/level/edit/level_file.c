#include "edit/level_file.h"

#include "core/hash.h"
#include "core/json/document.h"
#include "core/text.h"
#include "edit/snippet.h"
#include "level/json/base_chain.h"
#include "level/kind.h"
#include "level/model/folders.h"
#include "level/user_levels.h"

#include <errno.h>
#include <string.h>

static const char NEW_LEVEL[] =
    "{\n"
    "  \"format\": 1,\n"
    "  \"name\": %s,\n"
    "  \"rules\": { \"stick_ratio\": 0.1, \"growth\": 3, \"goal_diameter\": 0.5 },\n"
    "  \"ball\": { \"at\": [0, 0, 2], \"diameter\": 0.25, \"on_ground\": true },\n"
    "  \"haze\": true,\n"
    "  \"terrain\": { \"size\": [16, 16], \"cell\": 0.2, \"color\": [\"grass\", \"lime\"] }\n"
    "}\n";
static const char BASED_LEVEL[] = "{\n  \"format\": 1,\n  \"base\": %s,\n  \"name\": %s\n}\n";

// It ends a draft, which is then still a level.
static const char DRAFT_FOOT[] = "\n// Unsaved changes. The file's hash was ";

static char *copy_of(const char *text) {
    return memcpy(memory_zeroed(strlen(text) + 1, 1), text, strlen(text) + 1);
}

static unsigned long long hash_of(const char *text) {
    return hash_bytes(HASH_START, text, strlen(text));
}

// Its line ends and any mark are left in.
static char *read_text(const char *path, char utf16_mark[3], Error *error) {
    FileData text;
    if (!file_read(path, DOCUMENT_LIMIT_MIB, &text, error))
        return NULL;
    FileData wide = text;
    utf16_mark[0] = '\0';
    if (text_from_utf16(wide, &text)) {
        memcpy(utf16_mark, wide.bytes, 2);
        free(wide.bytes);
    }
    if (strlen(text.bytes) == text.size)
        return text.bytes;
    free(text.bytes);
    error_set(error, "%s: this is not plain text: save it as UTF-8", path);
    return NULL;
}

Path level_file_beside(const LevelFile *file, const char *purpose) {
    return paths_beside(
        file->path.text,
        paths_format(".%s.%s.json", paths_stem(file->path.text).text, purpose).text);
}

// One that was never saved has only its draft, and is taken up again.
static Path unused_path(const char *folder) {
    Path path = paths_join(folder, "my-level.json");
    for (int number = 2; file_exists(path.text); number++)
        path = paths_format("%s/my-level-%d.json", folder, number);
    return path;
}

// Sets the path, and returns the base for a new level there; that is empty for none.
static Path choose_path(LevelFile *file, const char *name, const char *data_folder) {
    Path folder = user_levels_folder(data_folder), found = {""};
    if (!name) {
        file->path = unused_path(folder.text);
        return found;
    }
    base_chain_locate(name, paths_format("%s", name), &found, &(Error){""});
    Path stem = paths_stem(found.text);
    if (file_exists(found.text) && folders_is_shipped(paths_resolved(found.text).text)) {
        file->path = paths_format("%s/my-%s.json", folder.text, stem.text);
        return stem;
    }
    if (scene_is_named(found.text)) {
        file->path = paths_beside(found.text, paths_format("%s.json", stem.text).text);
        return paths_format("%s", paths_name(found.text));
    }
    bool is_a_name = !strpbrk(name, "/.") && !file_exists(name);
    file->path = is_a_name ? paths_format("%s/%s.json", folder.text, name) : found;
    return (Path){""};
}

bool level_file_open(LevelFile *file, const char *name, const char *data_folder, Error *error) {
    *file = (LevelFile){0};
    Path base = choose_path(file, name, data_folder);
    file->draft = level_file_beside(file, "draft");
    file->stamp = stamp_take(file->path.text);
    if (file_exists(file->path.text))
        return level_file_reread(file, error);
    if (!paths_has_extension(file->path.text, ".json"))
        return error_set(error, "%s: there is no such file: end a new level's name in .json", name);
    Arena arena = {0};
    Snippet title = snippet_text(kind_spelt_name(&arena, paths_stem(file->path.text).text));
    arena_destroy(&arena);
    file->saved =
        copy_of(*base.text ? snippet(BASED_LEVEL, snippet_text(base.text).text, title.text).text
                           : snippet(NEW_LEVEL, title.text).text);
    return file_make_folder(paths_beside(file->path.text, ".").text, error);
}

void level_file_close(LevelFile *file) {
    free(file->saved);
}

char *level_file_recover(LevelFile *file) {
    char *text = read_text(file->draft.text, (char[3]){0}, &(Error){""}), *foot = NULL;
    for (char *at = text; at && (at = strstr(at, DRAFT_FOOT)); at++)
        foot = at;
    if (!foot) {
        free(text);
        return NULL;
    }
    file->is_contested =
        file->exists && strtoull(foot + strlen(DRAFT_FOOT), NULL, 16) != hash_of(file->saved);
    *foot = '\0';
    return text;
}

static bool needs_draft(const LevelFile *file, const char *text) {
    return !file->exists || file->is_contested || strcmp(text, file->saved) != 0;
}

void level_file_drop_draft(const LevelFile *file) {
    disk_remove(file->draft.text);
}

bool level_file_keep_draft(const LevelFile *file, const char *text, Error *error) {
    if (!needs_draft(file, text)) {
        level_file_drop_draft(file);
        return true;
    }
    size_t room = strlen(text) + sizeof DRAFT_FOOT + 20;
    char *draft = memory_zeroed(room, 1);
    int size = snprintf(draft, room, "%s%s%llx\n", text, DRAFT_FOOT,
                        file->is_contested ? 0 : hash_of(file->saved));
    bool kept = file_replace(file->draft.text, draft, (size_t)size, error);
    free(draft);
    return kept;
}

const char *level_file_holding(const LevelFile *file, const char *text) {
    return needs_draft(file, text) ? file->draft.text : file->path.text;
}

bool level_file_check(LevelFile *file) {
    if (!stamp_renew(&file->stamp, file->path.text))
        return false;
    if (!file->stamp.exists) {
        file->exists = file->is_contested = false;
        return true;
    }
    char *text = read_text(file->path.text, (char[3]){0}, &(Error){""});
    bool differs = !text || strcmp(text, file->saved) != 0;
    free(text);
    file->exists = true;
    file->is_contested |= differs;
    return differs;
}

bool level_file_reread(LevelFile *file, Error *error) {
    char mark[3] = "", *text = read_text(file->path.text, mark, error);
    Document document = {0};
    bool is_json = text && document_parse(&document, file->path.text, text, error) &&
                   (node_is_object(node_root(&document)) ||
                    node_fail(node_root(&document), "a level is an object in { }"));
    document_close(&document);
    if (!is_json) {
        free(text);
        return false;
    }
    free(file->saved);
    file->saved = text;
    memcpy(file->utf16_mark, mark, sizeof mark);
    file->exists = true;
    file->is_contested = false;
    return true;
}

bool level_file_save(LevelFile *file, const char *text, bool overwrites, Error *error) {
    level_file_check(file);
    if (file->is_contested && !overwrites)
        return error_set(error, "%s: another program has changed it", file->path.text);
    FileData bytes = *file->utf16_mark ? text_to_utf16(text, file->utf16_mark)
                                       : (FileData){copy_of(text), strlen(text)};
    bool saved = disk_save(file->path.text, bytes.bytes, bytes.size) ||
                 error_set(error, "%s: cannot save it (%s): make room, or let it be written",
                           file->path.text, strerror(errno));
    free(bytes.bytes);
    if (!saved)
        return false;
    free(file->saved);
    file->saved = copy_of(text);
    file->exists = true;
    file->is_contested = false;
    file->stamp = stamp_take(file->path.text);
    level_file_drop_draft(file);
    return true;
}
