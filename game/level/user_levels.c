#include "level/user_levels.h"

#include "core/file.h"
#include "core/hash.h"
#include "level/blender/scene.h"

#include <string.h>

Path user_levels_folder(const char *data_folder) {
    return paths_join(data_folder, "levels");
}

bool user_levels_is_level(Node root) {
    static const char *const LEVEL_KEYS[] = {"ball", "base", "scenery", "props", "scatter"};
    bool is_level = !node_is_object(root) || !node_present(node_get(root, "kinds"));
    for (int i = 0; !is_level && i < COUNT_OF(LEVEL_KEYS); i++)
        is_level = node_present(node_get(root, LEVEL_KEYS[i]));
    return is_level;
}

static const char *text_of(UserLevels *levels, Node root, const char *key, const char *fallback) {
    bool is_there = node_ok(root) && node_is_object(root) && node_is_text(node_get(root, key));
    char *text =
        arena_text(&levels->texts, is_there ? node_text(node_get(root, key), "") : fallback);
    for (char *c = text; *c; c++)
        *c = (unsigned char)*c < ' ' ? ' ' : *c;
    return text;
}

static void read_level(UserLevels *levels, UserLevel *level) {
    Error unused;
    Document document = {.error = &unused, .failed = true};
    if (paths_has_extension(level->path, ".json"))
        level->is_level = !document_open(&document, level->path, &unused) ||
                          user_levels_is_level(node_root(&document));
    else
        level->is_level =
            model_file_is_named(level->path) && scene_sort_of(level->path) != SCENE_OF_ONE_THING;
    level->name = text_of(levels, node_root(&document), "name", paths_stem(level->path).text);
    level->author = text_of(levels, node_root(&document), "author", "");
    level->has_picture = level->picture_was_tried = false;
    document_close(&document);
}

static int find_and_read(UserLevels *levels, const char *path) {
    Path real = paths_resolved(path);
    int number = 0;
    while (number < levels->levels.count &&
           strcmp(levels->levels.items[number].path, real.text) != 0)
        number++;
    if (number == levels->levels.count)
        LIST_PUSH(levels->levels, (UserLevel){.path = arena_text(&levels->texts, real.text)});
    UserLevel *level = &levels->levels.items[number];
    DiskEntry now = disk_entry(real.text);
    if (!level->name || memcmp(&now, &level->read_as, sizeof now) != 0)
        read_level(levels, level);
    level->read_as = now;
    return number;
}

static Path level_in_folder(const char *folder) {
    Document manifest;
    Path path = {""};
    if (document_open(&manifest, paths_join(folder, USER_LEVELS_MANIFEST).text, &(Error){""}) &&
        node_expect_format(node_root(&manifest), USER_LEVELS_MANIFEST_FORMAT))
        path = paths_join(folder, node_path(node_get(node_root(&manifest), "level")).text);
    document_close(&manifest);
    return path;
}

void user_levels_refresh(UserLevels *levels, const char *data_folder) {
    levels->listed.count = 0;
    for (int i = 0; i < levels->levels.count; i++) {
        if (levels->levels.items[i].is_added)
            LIST_PUSH(levels->listed, find_and_read(levels, levels->levels.items[i].path));
    }
    if (!data_folder)
        return;
    Path folder = user_levels_folder(data_folder);
    FolderListing files;
    disk_list(folder.text, &files);
    for (int i = 0; i < files.count; i++) {
        Path path = paths_join(folder.text, files.names[i]);
        path = file_is_folder(path.text) ? level_in_folder(path.text) : path;
        if (!file_is_regular(path.text))
            continue;
        int number = find_and_read(levels, path.text);
        if (levels->levels.items[number].is_level && !levels->levels.items[number].is_added)
            LIST_PUSH(levels->listed, number);
    }
    disk_list_free(&files);
}

int user_levels_add(UserLevels *levels, const char *path) {
    int number = find_and_read(levels, path);
    levels->levels.items[number].is_added = true;
    return number;
}

void user_levels_destroy(UserLevels *levels) {
    LIST_FREE(levels->levels);
    LIST_FREE(levels->listed);
    arena_destroy(&levels->texts);
}

Path user_levels_picture(const UserLevel *level, const char *data_folder) {
    return paths_format(
        "%s/level-pictures/%016llx.png", data_folder,
        (unsigned long long)hash_bytes(HASH_START, level->path, strlen(level->path)));
}
