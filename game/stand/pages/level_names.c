#include "stand/pages/level_names.h"

#include "core/json/node.h"
#include "platform/disk.h"
#include "platform/paths.h"
#include "stand/settings/settings.h"

#include <string.h>

static char *copy(const char *text) {
    size_t size = strlen(text) + 1;
    return memcpy(memory_zeroed(size, 1), text, size);
}

void level_names_read_shipped(LevelNames *names) {
    Path folder = paths_shared("assets/levels");
    FolderListing files;
    disk_list(folder.text, &files);
    for (int i = 0; i < files.count; i++) {
        Path path = paths_format("%s/%s", folder.text, files.names[i]), key = paths_stem(path.text);
        Document document;
        Error unused;
        if (document_open(&document, path.text, &unused)) {
            const char *name = node_text(node_get(node_root(&document), "name"), key.text);
            LIST_PUSH(*names, (LevelName){copy(key.text), copy(name)});
        }
        document_close(&document);
    }
    disk_list_free(&files);
    LIST_PUSH(*names, (LevelName){copy(STAND_TOUR), copy("Each level in turn")});
}

void level_names_destroy(LevelNames *names) {
    LIST_EACH (level, *names) {
        free(level->key);
        free(level->name);
    }
    LIST_FREE(*names);
}

const char *level_names_find(const LevelNames *names, const char *key) {
    LIST_EACH (level, *names) {
        if (strcmp(level->key, key) == 0)
            return level->name;
    }
    return NULL;
}
