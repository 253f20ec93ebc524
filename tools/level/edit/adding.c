#include "edit/adding.h"

#include "core/text.h"
#include "level/model/model_file.h"
#include "platform/disk.h"

#include <ctype.h>
#include <string.h>

static const float SPARE_SHARE = 0.04f; // of the ground that a remedy's props cover
static const float LEAST_MODEL_D = 0.05f, MOST_MODEL_D = 60, USUAL_MODEL_D = 0.4f;

Snippet adding_begin(const Editing *editing, const ChosenKind *kind, vec3s at, float heading_rad) {
    Snippet entry = snippet("{ \"kind\": %.1100s, \"at\": %.100s", snippet_text(kind->id).text,
                            snippet_point(editing_style(editing), at).text);
    if (strcmp(snippet_degrees(heading_rad).text, "0") != 0)
        snippet_add(&entry, ", \"heading\": %s", snippet_degrees(heading_rad).text);
    if (fabsf(kind->scale - 1) > 0.002f)
        snippet_add(&entry, ", \"scale\": %s", snippet_number(kind->scale).text);
    return entry;
}

bool adding_entry(Editing *editing, SourceList list, Snippet entry) {
    editing->selection.count = 0;
    LIST_PUSH(editing->selection, editing_append(editing, list, entry.text));
    return editing_commit(editing, false);
}

bool adding_finish(Editing *editing, const ChosenKind *kind, Snippet entry, bool is_on_ground) {
    snippet_add(&entry, "%s }", is_on_ground ? ", \"on_ground\": true" : "");
    return adding_entry(editing, kind->is_scenery ? SOURCE_SCENERY : SOURCE_PROPS, entry);
}

bool adding_kind(Editing *editing, const ChosenKind *kind, SurfaceSpot spot) {
    return adding_finish(editing, kind, adding_begin(editing, kind, spot.at, kind->heading_rad),
                         spot.is_ground);
}

bool adding_note(Editing *editing, vec3s at) {
    return adding_entry(editing, SOURCE_NOTES,
                        snippet("{ \"at\": %.100s, \"text\": \"\" }",
                                snippet_point(editing_style(editing), at).text));
}

// The proof names a kind by its key alone, which may be placed at another scale.
static double scale_of(const Level *level, const Kind *kind) {
    LIST_EACH (first, level->kinds) {
        if (first->id && strcmp(first->id, kind->id) == 0)
            return kind->radius_m / first->radius_m;
    }
    return 1;
}

bool adding_scatter_at_start(Editing *editing, const Kind *kind, int count) {
    LengthStyle style = editing_style(editing);
    vec3s size = bounds_size(kind->bounds);
    float radius_m = fmaxf(sqrtf((float)count * size.x * size.z / SPARE_SHARE / GLM_PIf),
                           8 * editing_ball_m(editing));
    Snippet entry =
        snippet("{ \"kind\": %.1100s, \"count\": %d", snippet_text(kind->id).text, count);
    double scale = scale_of(editing->build->level, kind);
    if (fabs(scale - 1) > 0.002)
        snippet_add(&entry, ", \"scale\": %s", snippet_number(scale).text);
    snippet_add(&entry, ", \"circle\": { \"at\": %s, \"radius\": %s } }",
                snippet_xz(style, xz_of(editing->build->sim->start)).text,
                snippet_length(style, radius_m).text);
    return adding_entry(editing, SOURCE_SCATTER, entry);
}

static Path unused_id(Editing *editing, const char *path) {
    Path stem =
        paths_format("%.*s", text_fitting_size(paths_stem(path).text, 60), paths_stem(path).text);
    for (char *c = stem.text; *c; c++)
        *c = *c & 0x80 ? *c : isalnum(*c) ? (char)tolower(*c) : '-';
    Path id = stem;
    for (int number = 2;; number++) {
        bool is_used =
            node_present(node_get(node_get(editing_root(editing), "kinds"), id.text)) ||
            file_exists(
                paths_beside(editing->file.path.text, paths_join("models", id.text).text).text);
        LIST_EACH (file, editing->shipped)
            is_used |= node_present(node_get(node_get(node_root(*file), "kinds"), id.text));
        if (!is_used)
            return id;
        id = paths_format("%s-%d", stem.text, number);
    }
}

// The importer lets a model use only what is in its own folder or below, or is shipped.
static bool copy_sources(const LevelSources *sources, const char *model, const char *to,
                         Error *error) {
    Path folder = paths_resolved(paths_beside(model, ".").text);
    size_t length = strlen(folder.text);
    LIST_EACH (source, sources->paths) {
        Path real = paths_resolved(*source);
        bool is_inside = strncmp(real.text, folder.text, length) == 0 && real.text[length] == '/';
        if (!file_is_regular(real.text) || (!is_inside && strcmp(*source, model) != 0))
            continue;
        Path copy = paths_join(to, is_inside ? real.text + length + 1 : paths_name(model));
        FileData data = {0};
        bool copied = file_read(real.text, MODEL_LIMIT_MIB, &data, error) &&
                      file_make_folder(paths_beside(copy.text, ".").text, error) &&
                      file_write(copy.text, data.bytes, data.size, error);
        free(data.bytes);
        if (!copied)
            return false;
    }
    return true;
}

bool adding_model(Editing *editing, const char *path, char id[128]) {
    if (!model_file_is_named(path))
        return editing_refuse(editing, "%s is no model: drop a glTF, OBJ, FBX, STL or 3MF file",
                              paths_name(path));
    Error error;
    LevelSources sources = {0};
    Path name = unused_id(editing, path), folder = paths_join("models", name.text);
    Level *model = level_load_kinds_with(path, &sources, &error);
    bool is_copied =
        model && copy_sources(&sources, path,
                              paths_beside(editing->file.path.text, folder.text).text, &error);
    vec3s size = is_copied ? bounds_size(model->kinds.items[0].drawn) : V3_ZERO;
    level_destroy(model);
    level_sources_destroy(&sources);
    if (!is_copied)
        return editing_refuse(editing, "%s", error.text);
    Snippet kind = snippet("{ \"model\": %.1100s",
                           snippet_text(paths_join(folder.text, paths_name(path)).text).text);
    LengthStyle style = editing_style(editing);
    // Many files are in other units than metres.
    float size_d = glms_vec3_max(size) * (float)style.scale / editing_ball_m(editing);
    if (size_d < LEAST_MODEL_D || size_d > MOST_MODEL_D)
        snippet_add(&kind, ", \"height\": %s",
                    snippet_number(size.y * USUAL_MODEL_D / size_d).text);
    snippet_add(&kind, " }");
    text_copy(id, 128, name.text);
    return editing_set(editing, "kinds", name.text, kind.text);
}
