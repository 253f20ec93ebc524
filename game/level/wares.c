#include "level/wares.h"

#include "base/hash.h"
#include "base/log.h"
#include "base/text.h"
#include "level/casting.h"
#include "level/fitting.h"
#include "level/hull.h"
#include "json/writer.h"

#include <dirent.h>
#include <errno.h>
#include <string.h>

typedef struct {
    const char *path;
    double longest_m, volume_m3; // in the file
} Ware;

typedef LIST(Ware) WareList;

// A Mac leaves a hidden twin beside each file that it copies.
static int is_model(const struct dirent *file) {
    return file->d_name[0] != '.' && model_file_is_named(file->d_name);
}

// By bytes, as the order of a language would make a replay depend on the machine.
static int by_name(const struct dirent **a, const struct dirent **b) {
    return strcmp((*a)->d_name, (*b)->d_name);
}

static bool list_models(Level *level, WareList *wares, Error *error) {
    const char *folder = level->extras.props_folder;
    struct dirent **files = NULL;
    int count = scandir(folder, &files, is_model, by_name);
    if (count < 0)
        return error_set(error,
                         "%s: cannot open this folder (%s): --props takes a folder of models",
                         folder, strerror(errno));
    const char *slash = folder[strlen(folder) - 1] == '/' ? "" : "/";
    for (int i = 0; i < count; i++) {
        Path path = paths_format("%s%s%s", folder, slash, files[i]->d_name);
        if (*path.text)
            LIST_PUSH(*wares, (Ware){.path = arena_text(&level->arena, path.text)});
        free(files[i]);
    }
    free(files);
    if (count > LEVEL_MAX_WARES)
        return error_set(error, "%s: %d models are over the limit of %d: take some out", folder,
                         count, LEVEL_MAX_WARES);
    return count > 0 ||
           error_set(error,
                     "%s: there is no model in this folder: put glTF, GLB, OBJ, FBX or STL "
                     "files directly in it",
                     folder);
}

static bool take_member(Node member, void *taken) {
    *(Node *)taken = member;
    return true;
}

// The kind that a level beside the model would write for it, named after the file.
static Node define(const Ware *ware, Document *document, Error *error) {
    char *text = NULL;
    size_t size = 0;
    JsonWriter writer = {.file = open_memstream(&text, &size)};
    Path stem = paths_stem(ware->path);
    writer_begin_object(&writer, NULL);
    writer_begin_object(&writer, stem.text);
    writer_text(&writer, "model", strrchr(ware->path, '/') + 1);
    writer_integer(&writer, "stretch", 1); // its units do not matter, so they need no hint
    writer_end_object(&writer);
    writer_end_object(&writer);
    fclose(writer.file);
    document_parse(document, ware->path, text, error);
    free(text);
    Node definition = {.document = document};
    node_each_member(node_root(document), take_member, &definition);
    return definition;
}

static bool measure(Catalog *catalog, Ware *ware, Error *error) {
    if (!text_is_utf8(strrchr(ware->path, '/')))
        return error_set(error, "%s: its name is not UTF-8: rename it", ware->path);
    Document document;
    Node definition = define(ware, &document, error);
    ShelvedModel *model = model_shelf_open(&catalog->models, node_get(definition, "model"));
    Casting casting = {0};
    Hull hull;
    if (model && casting_begin(&casting, &catalog->models, model, definition)) {
        Bounds bounds = casting_bounds(&casting);
        casting_transform(&casting, glms_translate_make(glms_vec3_negate(bounds_centre(bounds))));
        ware->longest_m = glms_vec3_max(bounds_size(bounds));
        if (hull_build(&casting.vertices->position, sizeof(ModelVertex), casting.vertex_count,
                       &hull))
            ware->volume_m3 = hull.volume_m3;
        else
            error_set(error, "%s: it is only a line: give it some width", ware->path);
    }
    casting_destroy(&casting);
    document_close(&document);
    return ware->volume_m3 > 0;
}

static bool add_ware(Catalog *catalog, const Ware *ware, const Fitting *fitting, Error *error) {
    Level *level = catalog->level;
    PartReader reader = catalog->parts;
    reader.scale = fitting_scale(fitting, ware->longest_m, ware->volume_m3);
    Document document;
    Kind kind;
    bool ok = kind_read(&reader, define(ware, &document, error), &kind);
    document_close(&document);
    if (!ok)
        return false;
    kind.volume_m3 = fmin(kind.volume_m3, fitting->most_m3);
    LIST_PUSH(level->scatters, (Scatter){.kind = level->kinds.count,
                                         .count = fitting->copies,
                                         .rotation = GLMS_QUAT_IDENTITY_INIT,
                                         .path = ware->path,
                                         .taker_diameter_m = (float)fitting->taker_diameter_m});
    LIST_PUSH(level->kinds, kind);
    level->fingerprint = hash_bytes(level->fingerprint, kind.id, strlen(kind.id) + 1);
    return true;
}

// One that is left out must not change the level's identity.
static void keep_readable(Catalog *catalog, WareList *wares) {
    int kept = 0;
    LIST_EACH (ware, *wares) {
        Error reason;
        uint64_t fingerprint = catalog->level->fingerprint;
        if (measure(catalog, ware, &reason)) {
            wares->items[kept++] = *ware;
        } else {
            catalog->level->fingerprint = fingerprint;
            log_warning("%s; leaving it out", reason.text);
        }
    }
    wares->count = kept;
}

bool wares_add(Catalog *catalog, Error *error) {
    Level *level = catalog->level;
    WareList wares = {0};
    bool listed = list_models(level, &wares, error);
    int added = 0;
    if (listed)
        keep_readable(catalog, &wares);
    if (listed && wares.count > 0) {
        Fitting fitting = fitting_for(level, wares.count);
        LIST_EACH (ware, wares) {
            Error reason;
            if (add_ware(catalog, ware, &fitting, &reason))
                added++;
            else
                log_warning("%s; leaving it out", reason.text);
        }
    }
    LIST_FREE(wares);
    if (listed && level_prop_count(level) > LEVEL_MAX_PROPS)
        return error_set(error,
                         "%s: with --props it goes over the limit of 1,000,000 props: use fewer",
                         level->path);
    return listed &&
           (added > 0 ||
            error_set(error,
                      "%s: none of its models can be read: export them again, as GLB if you can",
                      level->extras.props_folder));
}
