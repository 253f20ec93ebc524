#include "stand/pages/level_names.h"

#include "core/json/node.h"
#include "core/text.h"
#include "platform/disk.h"
#include "platform/paths.h"
#include "stand/settings/settings.h"
#include "stand/supervisor/supervisor.h"

#include <string.h>

static const double READING_S = 30; // a scene has to be imported to be told from a model

static char *copy(const char *text) {
    size_t size = strlen(text) + 1;
    return memcpy(memory_zeroed(size, 1), text, size);
}

static void read_shipped(LevelNames *names) {
    Path folder = paths_shared("assets/levels");
    FolderListing files;
    disk_list(folder.text, &files);
    for (int i = 0; i < files.count; i++) {
        Path path = paths_format("%s/%s", folder.text, files.names[i]), key = paths_stem(path.text);
        Document document;
        Error unused;
        if (document_open(&document, path.text, &unused)) {
            const char *name = node_text(node_get(node_root(&document), "name"), key.text);
            LIST_PUSH(names->list, (LevelName){copy(key.text), copy(name)});
        }
        document_close(&document);
    }
    disk_list_free(&files);
    LIST_PUSH(names->list, (LevelName){copy(STAND_TOUR), copy("Each level in turn")});
}

static void forget_from(LevelNames *names, int first) {
    while (names->list.count > first) {
        LevelName *level = &names->list.items[--names->list.count];
        free(level->key);
        free(level->name);
    }
}

void level_names_refresh(LevelNames *names, const char *data_folder) {
    if (names->list.count == 0) {
        read_shipped(names);
        names->shipped_count = names->list.count;
    }
    DiskEntry folder =
        data_folder ? disk_entry(user_levels_folder(data_folder).text) : (DiskEntry){0};
    if (memcmp(&folder, &names->own_folder, sizeof folder) == 0)
        return;
    names->own_folder = folder;
    supervisor_allow_pause(READING_S);
    user_levels_refresh(&names->own, data_folder);
    forget_from(names, names->shipped_count);
    LIST_EACH (number, names->own.listed) {
        const UserLevel *level = &names->own.levels.items[*number];
        Path name = paths_format("%.*s%s%.*s", text_fitting_size(level->name, 100), level->name,
                                 *level->author ? " · " : "", text_fitting_size(level->author, 60),
                                 level->author);
        LIST_PUSH(names->list, (LevelName){copy(level->path), copy(name.text)});
    }
}

void level_names_destroy(LevelNames *names) {
    forget_from(names, 0);
    LIST_FREE(names->list);
    user_levels_destroy(&names->own);
}

const char *level_names_find(const LevelNames *names, const char *key) {
    LIST_EACH (level, names->list) {
        if (strcmp(level->key, key) == 0)
            return level->name;
    }
    return NULL;
}
