// korokoro-level info: what is in a model file, and what to write to use it.
#include "commands.h"
#include "core/json/writer.h"
#include "core/options.h"
#include "level/model/baking.h"

#include "level/model/model_kind.h"
#include "phrase.h"
#include "platform/libc.h"

#include <string.h>

static const struct {
    float largest_m, smallest_m; // past which its units look wrong
    int most_triangles;          // for a prop that there may be many of
    int most_nodes_listed;
} USUAL = {.largest_m = 8, .smallest_m = 0.003f, .most_triangles = 50000, .most_nodes_listed = 60};

typedef struct {
    const ModelFile *file;
    vec3s size;
    double volume_m3;
    int triangles, bone_count;
    bool *is_bone; // for each node: whether a skin follows it
    LIST(Phrase) hints;
} Info;

// As a kind is measured, but with no limit on its size, which is what a person may be looking for.
static bool measure(Info *info, ModelCache *cache, CachedModel *model, Node definition) {
    Baking baking;
    bool cast = baking_begin(&baking, cache, model, definition);
    if (cast) {
        Bounds bounds = baking_bounds(&baking);
        info->size = bounds_size(bounds);
        baking_transform(&baking, glms_translate_make(glms_vec3_negate(bounds_centre(bounds))));
        Hull hull;
        if (baking_hull(&baking, &hull))
            info->volume_m3 = hull.volume_m3;
    }
    baking_destroy(&baking);
    return cast;
}

static void count(Info *info) {
    const ModelFile *file = info->file;
    info->is_bone = memory_zeroed((size_t)file->rig.bone_count, sizeof *info->is_bone);
    for (const ModelMesh *mesh = file->meshes; mesh < file->meshes + file->mesh_count; mesh++) {
        for (int i = 0; i < mesh->joint_count; i++)
            info->is_bone[mesh->joints[i].bone] = true;
    }
    for (int node = 0; node < file->rig.bone_count; node++) {
        info->bone_count += info->is_bone[node];
        for (int i = 0; i < file->nodes[node].mesh_count; i++)
            info->triangles += file->meshes[file->nodes[node].meshes[i]].index_count / 3;
    }
}

static void gather_hints(Info *info) {
    float across_m = glms_vec3_max(info->size);
    const char *ending = strrchr(info->file->path, '.');
    if (!info->triangles)
        LIST_PUSH(info->hints, phrase("It has no faces, so it cannot be a kind."));
    else if (across_m < USUAL.smallest_m)
        LIST_PUSH(info->hints, phrase("It is tiny: give its real \"height\" in metres."));
    if (across_m > USUAL.largest_m)
        LIST_PUSH(
            info->hints,
            phrase("It is %.4g m across. If it is in centimetres write \"stretch\": 0.01, if in "
                   "millimetres \"stretch\": 0.001, or give its real \"height\" in metres.",
                   across_m));
    if (ending && strcasecmp(ending, ".stl") == 0)
        LIST_PUSH(info->hints, phrase("STL does not say which way is up. If it lies on its back, "
                                      "write \"rotate\": [-90, 0, 0]."));
    if (info->triangles > USUAL.most_triangles)
        LIST_PUSH(info->hints,
                  phrase("That is many triangles for a prop: it loads and draws sooner "
                         "under %d.",
                         USUAL.most_triangles));
}

static void print_json(const Info *info) {
    const Rig *rig = &info->file->rig;
    JsonWriter writer = {.file = stdout};
    writer_begin_object(&writer, NULL);
    writer_numbers(&writer, "size", info->size.raw, 3);
    writer_precise(&writer, "volume", info->volume_m3);
    writer_integer(&writer, "triangles", info->triangles);
    writer_integer(&writer, "textures", info->file->image_count);
    writer_integer(&writer, "bones", info->bone_count);
    writer_begin_list(&writer, "animations");
    for (int i = 0; i < rig->clip_count; i++)
        writer_text(&writer, NULL, rig->clips[i].name);
    writer_end_list(&writer);
    writer_begin_list(&writer, "nodes");
    for (int node = 1; node < rig->bone_count; node++)
        writer_text(&writer, NULL, rig->bones[node].name);
    writer_end_list(&writer);
    writer_begin_list(&writer, "hints");
    LIST_EACH (hint, info->hints)
        writer_text(&writer, NULL, hint->text);
    writer_end_list(&writer);
    writer_end_object(&writer);
}

static void print_node(const Info *info, int number) {
    const ModelFile *file = info->file;
    const ModelNode *node = &file->nodes[number];
    const char *name = file->rig.bones[number].name;
    int depth = 0;
    for (int above = number; above > 0; above = file->rig.bones[above].parent)
        depth++;
    Phrase notes = phrase("%s", node->mesh_count ? "mesh" : "");
    phrase_join(&notes, ", ", phrase("%s", info->is_bone[number] ? "bone" : ""));
    phrase_join(&notes, ", ", phrase("%s", node->properties ? node->properties : ""));
    Phrase line = phrase("%*s%s", depth * 2, "", name[0] ? name : "(no name)");
    phrase_join(&line, ": ", notes);
    puts(line.text);
}

static void print_text(const Info *info, bool every_node) {
    const ModelFile *file = info->file;
    puts(phrase("%s", file->path).text);
    printf("Size       %.4g m wide, %.4g m tall, %.4g m deep\n", info->size.x, info->size.y,
           info->size.z);
    printf("Volume     %.4g m³, of its convex hull\n", info->volume_m3);
    printf("Triangles  %d\n", info->triangles);
    printf("Textures   %d", file->image_count);
    for (int i = 0; i < file->image_count; i++)
        printf("%s %dx%d", i ? "," : ":", file->images[i].width, file->images[i].height);
    printf("\nBones      %d\nClips      %d", info->bone_count, file->rig.clip_count);
    for (int i = 0; i < file->rig.clip_count; i++)
        printf("%s %s (%.3g s)", i ? "," : ":", file->rig.clips[i].name,
               file->rig.clips[i].duration_s);
    int nodes = file->rig.bone_count - 1;
    int listed = every_node || nodes < USUAL.most_nodes_listed ? nodes : USUAL.most_nodes_listed;
    printf("\nNodes      %d\n", nodes);
    for (int node = 1; node <= listed; node++)
        print_node(info, node);
    if (listed < nodes)
        printf("  and %d more, which --all lists\n", nodes - listed);
    LIST_EACH (hint, info->hints)
        printf("Hint: %s\n", hint->text);
}

static bool find_definition(Node member, void *definition) {
    *(Node *)definition = member;
    return false;
}

static bool read_info(Info *info, ModelCache *cache, Document *document) {
    Node definition = {0};
    node_each_member(node_get(node_root(document), "kinds"), find_definition, &definition);
    CachedModel *model = model_cache_open(cache, node_get(definition, "model"));
    if (!model)
        return false;
    info->file = &model->file;
    count(info);
    if (info->triangles && !measure(info, cache, model, definition))
        return false;
    gather_hints(info);
    return true;
}

int info_main(int argc, char **argv) {
    bool as_json = false, every_node = false;
    const Option options[] = {{"json", NULL, "print it as JSON", .flag = &as_json},
                              {"all", NULL, "list every node", .flag = &every_node}};
    const Program program = {.name = "korokoro-level info",
                             .usage = "MODEL [OPTIONS]",
                             .summary = "Says what is in a model file: its size, clips and nodes.",
                             .options = options,
                             .option_count = COUNT_OF(options),
                             .min_arguments = 1,
                             .max_arguments = 1};
    options_parse(&program, argc, argv);

    Error error;
    Document document;
    ModelCache cache = {.level = memory_zeroed(1, sizeof(Level))};
    Info info = {0};
    bool read =
        model_kind_document(&document, argv[1], &error) && read_info(&info, &cache, &document);
    if (read && as_json)
        print_json(&info);
    else if (read)
        print_text(&info, every_node);
    free(info.is_bone);
    LIST_FREE(info.hints);
    model_cache_close(&cache);
    level_destroy(cache.level);
    document_close(&document);
    return read ? EXIT_SUCCESS : error_report(&error, EXIT_BAD_INPUT);
}
