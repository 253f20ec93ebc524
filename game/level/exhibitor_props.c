#include "level/exhibitor_props.h"

#include "core/hash.h"
#include "core/json/writer.h"
#include "core/log.h"
#include "core/text.h"
#include "level/model/baking.h"

#include "level/model/disk_cache.h"
#include "level/model/formats.h"
#include "platform/disk.h"
#include "platform/libc.h"

#include <errno.h>
#include <string.h>

typedef struct {
    const char *path;
    double longest_m, volume_m3; // in the file
} ExhibitorModel;

typedef LIST(ExhibitorModel) ExhibitorModels;

// Such as the .blend that a .glb came from.
static bool has_readable_twin(const FolderListing *files, const char *name) {
    for (int i = 0; i < files->count; i++) {
        const ModelFormat *format = formats_find(files->names[i]);
        if (format && format->family &&
            strcmp(paths_stem(files->names[i]).text, paths_stem(name).text) == 0)
            return true;
    }
    return false;
}

static void warn_of_models_within(const char *folder) {
    FolderListing files;
    disk_list(folder, &files);
    int i = 0;
    while (i < files.count && !model_file_is_named(files.names[i]))
        i++;
    if (i < files.count)
        log_warning(
            "%s: --props does not look inside this folder: move %s and its pictures up out of it",
            folder, files.names[i]);
    disk_list_free(&files);
}

static bool list_models(Level *level, ExhibitorModels *models, Error *error) {
    const char *folder = level->extras.props_folder;
    FolderListing files;
    bool is_listed =
        disk_list(folder, &files) ||
        error_set(error, "%s: cannot open this folder (%s): --props takes a folder of models",
                  folder, strerror(errno));
    for (int i = 0; i < files.count; i++) {
        Path path = paths_join(folder, files.names[i]);
        const ModelFormat *format = formats_find(path.text);
        if (format && format->family)
            LIST_PUSH(*models, (ExhibitorModel){.path = arena_text(&level->arena, path.text)});
        else if (format && !has_readable_twin(&files, files.names[i]))
            log_warning("%s: %s cannot be read: %s; leaving it out", path.text, format->name,
                        format->step);
        else if (file_is_folder(path.text))
            warn_of_models_within(path.text);
    }
    disk_list_free(&files);
    if (!is_listed)
        return false;
    int count = models->count;
    if (count > LEVEL_MAX_EXHIBITOR_MODELS)
        return error_set(error, "%s: %d models are over the limit of %d: take some out", folder,
                         count, LEVEL_MAX_EXHIBITOR_MODELS);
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
static Node define(const ExhibitorModel *model, Document *document, Error *error) {
    char *text = NULL;
    size_t size = 0;
    JsonWriter writer = {.file = open_memstream(&text, &size)};
    Path stem = paths_stem(model->path);
    writer_begin_object(&writer, NULL);
    writer_begin_object(&writer, stem.text);
    writer_text(&writer, "model", strrchr(model->path, '/') + 1);
    writer_integer(&writer, "stretch", 1); // its units do not matter, so they need no hint
    writer_end_object(&writer);
    writer_end_object(&writer);
    fclose(writer.file);
    document_parse(document, model->path, text, error);
    free(text);
    Node definition = {.document = document};
    node_each_member(node_root(document), take_member, &definition);
    return definition;
}

static bool measure(Catalog *catalog, ExhibitorModel *model, Error *error) {
    if (!text_is_utf8(strrchr(model->path, '/')))
        return error_set(error, "%s: its name is not UTF-8: rename it", model->path);
    Document document;
    Node definition = define(model, &document, error);
    CachedModel *cached = model_cache_open(&catalog->models, node_get(definition, "model"));
    Baking baking = {0};
    Hull hull;
    if (cached && baking_begin(&baking, &catalog->models, cached, definition)) {
        Bounds bounds = baking_bounds(&baking);
        baking_transform(&baking, glms_translate_make(glms_vec3_negate(bounds_centre(bounds))));
        model->longest_m = glms_vec3_max(bounds_size(bounds));
        if (baking_hull(&baking, &hull))
            model->volume_m3 = hull.volume_m3;
        else
            error_set(error, "%s: it is only a line: give it some width", model->path);
    }
    baking_destroy(&baking);
    document_close(&document);
    return model->volume_m3 > 0;
}

static bool add_model(Catalog *catalog, const ExhibitorModel *model, const Fitting *fitting,
                      Error *error) {
    Level *level = catalog->level;
    PartReader reader = catalog->parts;
    reader.scale = fitting_scale(fitting, model->longest_m, model->volume_m3);
    Document document;
    Kind kind;
    bool ok = kind_read(&reader, define(model, &document, error), &kind);
    document_close(&document);
    if (!ok)
        return false;
    kind.plural = kind.name; // "headphones" is one thing
    kind.volume_m3 = fmin(kind.volume_m3, fitting->most_m3);
    LIST_PUSH(level->scatters, (Scatter){.kind = level->kinds.count,
                                         .count = fitting->copies,
                                         .rotation = GLMS_QUAT_IDENTITY_INIT,
                                         .path = model->path,
                                         .taker_diameter_m = (float)fitting->taker_diameter_m});
    LIST_PUSH(level->kinds, kind);
    level->fingerprint = hash_bytes(level->fingerprint, kind.id, strlen(kind.id) + 1);
    return true;
}

// One that is left out must not change the level's identity.
static void keep_readable(Catalog *catalog, ExhibitorModels *models) {
    int kept = 0;
    LIST_EACH (model, *models) {
        Error reason;
        uint64_t fingerprint = catalog->level->fingerprint;
        if (measure(catalog, model, &reason)) {
            models->items[kept++] = *model;
        } else {
            catalog->level->fingerprint = fingerprint;
            log_warning("%s; leaving it out", reason.text);
        }
    }
    models->count = kept;
}

// The models share the pixels that four would have.
static int picture_side_for(int model_count) {
    int side = MODEL_PICTURE_SIDE;
    for (int room = 4; room < model_count; room *= 4)
        side /= 2;
    return side;
}

bool exhibitor_props_add(Catalog *catalog, Error *error) {
    Level *level = catalog->level;
    ExhibitorModels models = {0};
    bool listed = list_models(level, &models, error);
    int added = 0;
    catalog->models.exhibitor_picture_side = picture_side_for(models.count);
    if (listed)
        keep_readable(catalog, &models);
    if (listed && models.count > 0) {
        Fitting fitting = fitting_for(level, models.count);
        LIST_EACH (model, models) {
            Error reason;
            if (add_model(catalog, model, &fitting, &reason))
                added++;
            else
                log_warning("%s; leaving it out", reason.text);
        }
    }
    LIST_FREE(models);
    disk_cache_trim();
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

static const struct {
    double climbed;      // share of the way up the ladder, by ratio, at which they first stick
    double most_grown;   // and never later than at this many times the start's diameter
    double margin;       // under the largest that then sticks
    double shortest_d;   // of the ball at the start, so that they are noticed
    double longest_d;    // of the ball that takes them, so that they ride on it
    double growth_share; // of the level's own growth, that all of them together may give
    int copies, least_each;
} TUNING = {.climbed = 0.4,
            .most_grown = 2.5,
            .margin = 0.9,
            .shortest_d = 0.45,
            .longest_d = 0.6,
            .growth_share = 0.2,
            .copies = 24,
            .least_each = 2};

typedef struct {
    double volume_m3;
    int count;
    bool is_goal;
} FitStep;

static int by_volume(const void *left, const void *right) {
    const FitStep *a = left, *b = right;
    return (a->volume_m3 > b->volume_m3) - (a->volume_m3 < b->volume_m3);
}

static FitStep *list_rungs(const Level *level) {
    FitStep *rungs = memory_zeroed((size_t)level->kinds.count, sizeof *rungs);
    for (int i = 0; i < level->kinds.count; i++)
        rungs[i] = (FitStep){level->kinds.items[i].volume_m3, 0, level->goal_kinds.count == 0};
    LIST_EACH (kind, level->goal_kinds)
        rungs[*kind].is_goal = true;
    LIST_EACH (prop, level->props)
        rungs[prop->kind].count++;
    LIST_EACH (rule, level->scatters)
        rungs[rule->kind].count += rule->count;
    qsort(rungs, (size_t)level->kinds.count, sizeof *rungs, by_volume);
    return rungs;
}

// The ball's volume once it can win, or as far as the level's props can take it toward that.
static double final_volume(const Level *level, double start_m3) {
    Rules rules = level->rules;
    FitStep *rungs = list_rungs(level);
    double reached_m3 = start_m3, needed_m3 = start_m3;
    for (const FitStep *rung = rungs; rung < rungs + level->kinds.count; rung++) {
        if (rung->volume_m3 <= rules.stick_ratio * reached_m3)
            reached_m3 += rules.growth * rung->volume_m3 * rung->count;
        if (rung->is_goal && rung->count > 0)
            needed_m3 = fmax(needed_m3, rung->volume_m3 / rules.stick_ratio);
    }
    free(rungs);
    if (rules.goal_diameter_m > 0)
        needed_m3 = fmax(start_m3, sphere_volume(rules.goal_diameter_m));
    return fmin(reached_m3, needed_m3);
}

Fitting fitting_for(const Level *level, int model_count) {
    double start_m = level->ball.diameter_m, start_m3 = sphere_volume(start_m);
    double final_m3 = final_volume(level, start_m3);
    double taker_m =
        start_m * fmin(pow(sphere_diameter(final_m3) / start_m, TUNING.climbed), TUNING.most_grown);
    Fitting fitting = {
        .taker_diameter_m = taker_m,
        .bulk_m3 = TUNING.margin * level->rules.stick_ratio * sphere_volume(taker_m),
        .shortest_m = TUNING.shortest_d * start_m,
        .longest_m = TUNING.longest_d * taker_m,
        .copies = (int)fmax(TUNING.least_each, ceil((double)TUNING.copies / model_count)),
    };
    double spare_m3 = TUNING.growth_share * (final_m3 > start_m3 ? final_m3 - start_m3 : start_m3);
    double gain = level->rules.growth * fitting.copies * model_count;
    fitting.most_m3 = gain > 0 ? fmin(fitting.bulk_m3, spare_m3 / gain) : fitting.bulk_m3;
    return fitting;
}

double fitting_scale(const Fitting *fitting, double longest_m, double volume_m3) {
    double wanted_m = longest_m * cbrt(fitting->bulk_m3 / volume_m3);
    return fmax(fitting->shortest_m, fmin(wanted_m, fitting->longest_m)) / longest_m;
}
