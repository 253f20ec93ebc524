#include "subject.h"

#include "core/file.h"
#include "core/suggest.h"
#include "level/json/base_chain.h"
#include "platform/libc.h"

#include <string.h>

static bool holds_only_kinds(const char *path) {
    Document document;
    bool only_kinds = document_open(&document, path, &(Error){""}) &&
                      node_is_object(node_root(&document)) &&
                      node_present(node_get(node_root(&document), "kinds"));
    static const char *const LEVEL_KEYS[] = {"ball", "base", "scenery", "props", "scatter"};
    for (int i = 0; only_kinds && i < COUNT_OF(LEVEL_KEYS); i++)
        only_kinds = !node_present(node_get(node_root(&document), LEVEL_KEYS[i]));
    document_close(&document);
    return only_kinds;
}

static bool is_bare_name(const char *name) {
    return !strpbrk(name, "/.");
}

bool subject_is_level(const char *name) {
    if (is_bare_name(name))
        return base_chain_locate(name, paths_format("%s", name), &(Path){""}, &(Error){""});
    if (model_file_is_named(name))
        return scene_sort_of(name) != SCENE_OF_ONE_THING;
    return !file_is_regular(name) || !holds_only_kinds(name);
}

bool subject_is_level_file(const char *path) {
    const char *ending = strrchr(paths_name(path), '.');
    return ((ending && strcasecmp(ending, ".json") == 0) || model_file_is_named(path)) &&
           file_is_regular(path) && subject_is_level(path);
}

Level *subject_load_kinds(const char *name, const LevelExtras *extras, LevelSources *sources,
                          Error *error) {
    (void)extras;
    Level *kinds = level_load_kinds_with(name, sources, error);
    if (!kinds && is_bare_name(name)) {
        Error as_level, as_kind = *error;
        const char *suggestion = strstr(as_kind.text, " (did you mean");
        if (!base_chain_locate(name, paths_format("%s", name), &(Path){""}, &as_level))
            error_set(error, "%s, or a shipped kind%s", as_level.text,
                      suggestion ? suggestion : "");
    }
    if (kinds && kinds->kinds.count == 0) {
        error_set(error, "%s: it defines no kinds of its own: add some under \"kinds\"", name);
        level_destroy(kinds);
        return NULL;
    }
    return kinds;
}

int subject_find_kind(const Level *kinds, const char *id, Error *error) {
    Suggestion suggestion = {.typed = id};
    LIST_EACH (kind, kinds->kinds) {
        if (kind->id && strcmp(kind->id, id) == 0)
            return (int)(kind - kinds->kinds.items);
        if (kind->id)
            suggest_consider(&suggestion, kind->id);
    }
    error_set(error, "%s: it defines no kind \"%s\"%s", kinds->path, id,
              suggest_phrase(&suggestion, ": see them all with preview --sheet"));
    return -1;
}
