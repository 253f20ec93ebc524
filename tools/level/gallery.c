#include "gallery.h"

#include "core/log.h"
#include "core/paths.h"
#include "subject.h"

#include <dirent.h>
#include <string.h>
#include <sys/stat.h>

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

static int is_model(const struct dirent *file) {
    return file->d_name[0] != '.' && model_file_is_named(file->d_name);
}

static int is_json(const struct dirent *file) {
    const char *extension = strrchr(file->d_name, '.');
    return file->d_name[0] != '.' && extension && strcmp(extension, ".json") == 0;
}

static void add_folder(Gallery *gallery, const char *folder, int (*wanted)(const struct dirent *)) {
    struct dirent **files = NULL;
    int count = scandir(folder, &files, wanted, alphasort);
    for (int i = 0; i < count; i++) {
        add_kinds(gallery, paths_format("%s/%s", folder, files[i]->d_name).text);
        free(files[i]);
    }
    free(files);
    if (count > 0)
        return;
    Error fault;
    error_set(&fault, "%s: no models in this folder: put glTF, OBJ, FBX or STL files in it",
              folder);
    note_fault(gallery, &fault);
}

bool gallery_is_folder(const char *name) {
    struct stat facts;
    return stat(name, &facts) == 0 && S_ISDIR(facts.st_mode);
}

void gallery_add(Gallery *gallery, const char *name) {
    if (gallery_is_folder(name))
        add_folder(gallery, name, is_model);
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
