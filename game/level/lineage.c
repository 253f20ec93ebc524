#include "level/lineage.h"

#include "base/file.h"
#include "level/level.h"

#include <dirent.h>
#include <string.h>
#include <strings.h>

bool lineage_locate(const char *name, Path file, Path *found, Error *error) {
    *found = file;
    if (strpbrk(name, "/."))
        return true;
    Path folder = paths_shared("assets/levels"), shipped = {{0}};
    struct dirent **files = NULL;
    int count = scandir(folder.text, &files, NULL, alphasort);
    for (int i = 0; i < count; i++) {
        Path stem = paths_stem(files[i]->d_name);
        if (stem.text[0] != '.')
            shipped = paths_format("%s%s%s", shipped.text, *shipped.text ? ", " : "", stem.text);
        if (strcasecmp(stem.text, name) == 0)
            *found = paths_format("%s/%s", folder.text, files[i]->d_name);
        free(files[i]);
    }
    free(files);
    return file_exists(found->text) ||
           error_set(error, "no level \"%s\": give a file's path, or a shipped level (%s)", name,
                     shipped.text);
}

static bool is_level(Node root) {
    if (!node_is_object(root))
        node_fail(root, "a level is an object in { }, with \"ball\" and \"scenery\" in it");
    return node_expect_format(root, LEVEL_FORMAT) &&
           node_expect_keys(root, "format base name scale rules ball sky haze kinds groups paths "
                                  "scenery props scatter");
}

static bool locate_base(Node base, Path *found) {
    Path name = node_path(base);
    if (!*name.text)
        return node_fail(base, "should be a shipped level's name or a path, such as \"room\"");
    Error reason;
    if (!lineage_locate(name.text, paths_beside(base.document->path, name.text), found, &reason))
        return node_fail(base, "%s", reason.text);
    return file_is_regular(found->text) ||
           node_fail(base, "no level file %s: give its path from this file's folder", found->text);
}

static bool is_new(const Lineage *lineage, Node base, const char *path) {
    Error same_file;
    for (int i = 0; i < lineage->count; i++) {
        if (!file_spares(path, lineage->roots[i].document->path, &same_file))
            return node_fail(base, "%s would be based on itself: remove \"base\" from one file",
                             lineage->roots[i].document->path);
    }
    return lineage->count <= LINEAGE_MOST_BASES ||
           node_fail(base, "bases are chained over the limit of %d deep: merge some of the files",
                     LINEAGE_MOST_BASES);
}

LevelScene *lineage_open_file(Document *document, const char *path, bool has_floor, Error *error) {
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

bool lineage_open(Lineage *lineage, Node root, LevelScene *scene) {
    *lineage = (Lineage){.roots = {root}, .scenes = {scene}, .count = 1};
    while (node_ok(root) && is_level(root) && node_present(node_get(root, "base"))) {
        Node base = node_get(root, "base");
        Path *path = &lineage->last_sought;
        if (!locate_base(base, path) || !is_new(lineage, base, path->text))
            break;
        Document *document = &lineage->bases[lineage->count - 1];
        lineage->scenes[lineage->count] =
            lineage_open_file(document, path->text, node_present(lineage_get(lineage, "scenery")),
                              root.document->error);
        root = lineage->roots[lineage->count++] = node_root(document);
    }
    return lineage_ok(lineage);
}

void lineage_close(Lineage *lineage) {
    lineage->roots[0].document->failed = !lineage_ok(lineage);
    for (int i = 0; i < lineage->count - 1; i++)
        document_close(&lineage->bases[i]);
    for (int i = 0; i < lineage->count; i++)
        scene_close(lineage->scenes[i]);
}

bool lineage_ok(const Lineage *lineage) {
    for (int i = 0; i < lineage->count; i++) {
        if (!node_ok(lineage->roots[i]))
            return false;
    }
    return true;
}

Node lineage_get(const Lineage *lineage, const char *key) {
    for (int i = 0; i < lineage->count; i++) {
        if (node_present(node_get(lineage->roots[i], key)))
            return node_get(lineage->roots[i], key);
    }
    return node_get(lineage->roots[0], key);
}
