#include "gallery.h"

#include "core/file.h"
#include "core/log.h"
#include "platform/disk.h"
#include "platform/paths.h"
#include "subject.h"

#include <string.h>

static void note_fault(Gallery *gallery, const Error *fault) {
    log_line("%s", fault->text);
    gallery->fault_count++;
}

static void add_kinds(Gallery *gallery, const char *name) {
    Error fault;
    Level *level = subject_load_kinds(name, NULL, NULL, &fault);
    if (!level) {
        note_fault(gallery, &fault);
        return;
    }
    LIST_PUSH(gallery->levels, level);
    int only = gallery->only_kind ? subject_find_kind(level, gallery->only_kind, &fault) : -1;
    if (gallery->only_kind && only < 0) {
        note_fault(gallery, &fault);
        return;
    }
    for (int kind = 0; kind < level->kinds.count; kind++) {
        if (level->kinds.items[kind].id && (only < 0 || kind == only))
            LIST_PUSH(gallery->exhibits, (Exhibit){.level = level, .kind = kind});
    }
}

static bool is_json(const char *name) {
    return paths_has_extension(name, ".json");
}

static void add_folder(Gallery *gallery, const char *folder, bool (*is_wanted)(const char *name)) {
    FolderListing files;
    disk_list(folder, &files);
    int count = 0;
    for (int i = 0; i < files.count; i++) {
        if (is_wanted(files.names[i])) {
            add_kinds(gallery, paths_join(folder, files.names[i]).text);
            count++;
        }
    }
    disk_list_free(&files);
    if (count > 0)
        return;
    Error fault;
    error_set(&fault, "%s: no models in this folder: put glTF, OBJ, FBX or STL files in it",
              folder);
    note_fault(gallery, &fault);
}

void gallery_add(Gallery *gallery, const char *name) {
    if (file_is_folder(name))
        add_folder(gallery, name, model_file_is_named);
    else
        add_kinds(gallery, name);
}

void gallery_add_shipped(Gallery *gallery) {
    add_folder(gallery, paths_shared("assets/kinds").text, is_json);
}

void gallery_destroy(Gallery *gallery) {
    LIST_EACH (level, gallery->levels)
        level_destroy(*level);
    LIST_FREE(gallery->levels);
    LIST_FREE(gallery->exhibits);
}
