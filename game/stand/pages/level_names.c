#include "stand/pages/level_names.h"

#include "core/json/node.h"
#include "core/paths.h"
#include "stand/settings/settings.h"

#include <dirent.h>
#include <string.h>

static char *copy(const char *text) {
    size_t size = strlen(text) + 1;
    return memcpy(memory_zeroed(size, 1), text, size);
}

static int is_level_file(const struct dirent *entry) {
    const char *extension = strrchr(entry->d_name, '.');
    return entry->d_name[0] != '.' && extension && strcmp(extension, ".json") == 0;
}

void level_names_read_shipped(LevelNames *names) {
    Path folder = paths_shared("assets/levels");
    struct dirent **files = NULL;
    int count = scandir(folder.text, &files, is_level_file, alphasort);
    for (int i = 0; i < count; i++) {
        Path path = paths_format("%s/%s", folder.text, files[i]->d_name),
             key = paths_stem(path.text);
        Document document;
        Error unused;
        if (document_open(&document, path.text, &unused)) {
            const char *name = node_text(node_get(node_root(&document), "name"), key.text);
            LIST_PUSH(*names, (LevelName){copy(key.text), copy(name)});
        }
        document_close(&document);
        free(files[i]);
    }
    free(files);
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
