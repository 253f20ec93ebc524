#include "subject.h"

#include "core/file.h"
#include "core/suggest.h"
#include "level/json/base_chain.h"
#include "level/user_levels.h"

#include <string.h>

static bool holds_only_kinds(const char *path) {
    Document document;
    bool only_kinds =
        document_open(&document, path, &(Error){""}) && !user_levels_is_level(node_root(&document));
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
