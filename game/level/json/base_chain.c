#include "level/json/base_chain.h"

#include "core/file.h"
#include "level/level.h"

#include "level/shipped.h"
#include "platform/disk.h"
#include "platform/libc.h"
#include <string.h>

bool base_chain_locate(const char *name, Path file, Path *found, Error *error) {
    *found = file;
    if (strpbrk(name, "/."))
        return true;
    Path folder = paths_shared("assets/levels"), shipped = {{0}};
    FolderListing files;
    disk_list(folder.text, &files);
    for (int i = 0; i < files.count; i++) {
        Path stem = paths_stem(files.names[i]);
        shipped = paths_format("%s%s%s", shipped.text, i ? ", " : "", stem.text);
        if (strcasecmp(stem.text, name) == 0)
            *found = paths_join(folder.text, files.names[i]);
    }
    disk_list_free(&files);
    for (int i = 0; i < SHIPPED_MISSION_COUNT; i++) {
        if (strcasecmp(SHIPPED_MISSIONS[i].key, name) == 0)
            *found = shipped_mission_path(i);
    }
    return file_exists(found->text) ||
           error_set(error,
                     "no level \"%s\": give a file's path, or a shipped level (%s), or a mission "
                     "that korokoro-level list shows",
                     name, shipped.text);
}

static bool is_level(Node root) {
    if (!node_is_object(root))
        node_fail(root, "a level is an object in { }, with \"ball\" and \"scenery\" in it");
    if (node_has(root, "level") && (node_has(root, "expect") || node_has(root, "seconds")) &&
        !node_has(root, "ball"))
        node_fail(root, "this is a scenario, not a level: run it with korokoro-sim test, where "
                        "--watch shows it in the game");
    return node_expect_format(root, LEVEL_FORMAT) &&
           node_expect_keys(root,
                            "format base name scale rules ball sky haze kinds groups paths "
                            "terrain levels scenery props scatter remove time_of_day tune present "
                            "brief indoors changes author notes picture");
}

bool base_chain_locate_named(Node base, Path *found) {
    Path name = node_path(base);
    if (!*name.text)
        return node_fail(base, "should be a shipped level's name or a path, such as \"room\"");
    Error reason;
    if (!base_chain_locate(name.text, paths_beside(base.document->path, name.text), found, &reason))
        return node_fail(base, "%s", reason.text);
    return file_is_regular(found->text) ||
           node_fail(base, "no level file %s: give its path from this file's folder", found->text);
}

static bool is_new(const BaseChain *base_chain, Node base, const char *path) {
    Error same_file;
    for (int i = 0; i < base_chain->count; i++) {
        if (!file_spares(path, base_chain->roots[i].document->path, &same_file))
            return node_fail(base, "%s would be based on itself: remove \"base\" from one file",
                             base_chain->roots[i].document->path);
    }
    return base_chain->count <= BASE_CHAIN_MOST_BASES ||
           node_fail(base, "bases are chained over the limit of %d deep: merge some of the files",
                     BASE_CHAIN_MOST_BASES);
}

LevelScene *base_chain_open_file(Document *document, const char *path, bool has_floor,
                                 Error *error) {
    if (scene_is_named(path))
        return scene_open(document, path, has_floor, error);
    if (strcasecmp(path + strlen(path) - strnlen(path, strlen(".blend")), ".blend") == 0) {
        draft_open(document, path, error);
        node_fail(node_root(document), "export it first, with tools/blender/level export");
    } else {
        document_open(document, path, error);
    }
    return NULL;
}

bool base_chain_open(BaseChain *base_chain, Node root, LevelScene *scene) {
    *base_chain = (BaseChain){.roots = {root}, .scenes = {scene}, .count = 1};
    while (node_ok(root) && is_level(root) && node_present(node_get(root, "base"))) {
        Node base = node_get(root, "base");
        Path *path = &base_chain->last_sought;
        if (!base_chain_locate_named(base, path) || !is_new(base_chain, base, path->text))
            break;
        Document *document = &base_chain->bases[base_chain->count - 1];
        base_chain->scenes[base_chain->count] =
            base_chain_open_file(document, path->text,
                                 node_present(base_chain_get(base_chain, "scenery")) ||
                                     node_present(base_chain_get(base_chain, "terrain")),
                                 root.document->error);
        root = base_chain->roots[base_chain->count++] = node_root(document);
    }
    return base_chain_ok(base_chain);
}

void base_chain_close(BaseChain *base_chain) {
    base_chain->roots[0].document->failed = !base_chain_ok(base_chain);
    for (int i = 0; i < base_chain->count - 1; i++)
        document_close(&base_chain->bases[i]);
    for (int i = 0; i < base_chain->count; i++)
        scene_close(base_chain->scenes[i]);
}

void base_chain_list_files(const BaseChain *base_chain, Arena *arena, PathList *files) {
    for (int i = 0; i < base_chain->count; i++) {
        LIST_PUSH(*files, arena_text(arena, base_chain->roots[i].document->path));
        for (int j = 0; base_chain->scenes[i] && j < base_chain->scenes[i]->file.source_count; j++)
            LIST_PUSH(*files, arena_text(arena, base_chain->scenes[i]->file.sources[j]));
    }
    if (*base_chain->last_sought.text)
        LIST_PUSH(*files, arena_text(arena, base_chain->last_sought.text));
}

bool base_chain_ok(const BaseChain *base_chain) {
    for (int i = 0; i < base_chain->count; i++) {
        if (!node_ok(base_chain->roots[i]))
            return false;
    }
    return true;
}

Node base_chain_get(const BaseChain *base_chain, const char *key) {
    for (int i = 0; i < base_chain->count; i++) {
        if (node_present(node_get(base_chain->roots[i], key)))
            return node_get(base_chain->roots[i], key);
    }
    return node_get(base_chain->roots[0], key);
}
