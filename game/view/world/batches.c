// Draws what has been added to a scene, with all copies of a mesh in one call.
#include "view/world/internal.h"

#include <string.h>

// Reading depths takes as long as a few thousand triangles, and seldom spares over a third.
enum { TRIANGLES_WORTH_A_LOOK = 15000 };
static const int TRIANGLES_IN_A_SPRITE[SPRITE_SIZE_COUNT] = {8, 50}; // by what it costs
enum { FIRST_LOOKED_FOR = 2, LAST_LOOKED_FOR = 3 };                  // levels of detail

// A counting sort: each batch's count becomes its start, and then its end.
static void sort_into_batches(Scene *scene) {
    memset(scene->batch_ends.items, 0, (size_t)scene->batch_ends.count * sizeof(int));
    LIST_EACH (instance, scene->chosen)
        scene->batch_ends.items[instance->batch]++;
    int start = 0;
    LIST_EACH (entry, scene->batch_ends) {
        int count = *entry;
        *entry = start;
        start += count;
    }
    LIST_RESERVE(scene->sorted, scene->chosen.count);
    scene->sorted.count = scene->chosen.count;
    LIST_EACH (instance, scene->chosen)
        scene->sorted.items[scene->batch_ends.items[instance->batch]++] = *instance;
    gpu_stream(scene->instances.buffer, scene->sorted.items, scene->sorted.count, sizeof(Instance));
}

// Batches are taken last first: levels list floors and walls early, and what covers those saves
// their pixels.
static Batch batch_before(const Scene *scene, int end) {
    int mesh = scene->sorted.items[end - 1].batch,
        first = mesh ? scene->batch_ends.items[mesh - 1] : 0;
    return (Batch){mesh / MESH_DETAIL_LEVELS, mesh % MESH_DETAIL_LEVELS, first, end - first};
}

static int draw_parts(const Scene *scene, Batch batch, int shader) {
    if (is_rigged(scene_kind(scene, batch.model), batch.detail) != ((shader & PART_RIGGED) != 0))
        return 0;
    bool textured = shader & PART_TEXTURED;
    int triangles = 0;
    Mesh mesh = scene->models.set.models.items[batch.model].meshes[batch.detail];
    for (int i = 0; i < mesh.section_count; i++) {
        MeshSection section = scene->models.set.sections.items[mesh.first_section + i];
        if (textured != (section.texture != TEXTURE_NONE))
            continue;
        if (textured)
            gpu_bind_texture(0, scene->level->textures.items[section.texture].is_live &&
                                        scene->live_picture
                                    ? scene->live_picture
                                    : scene->models.textures.items[section.texture]);
        triangles += instances_draw(&scene->instances, batch, (size_t)section.first_index,
                                    section.index_count, 0);
    }
    return triangles;
}

static int draw_chosen(Scene *scene, Layer layer) {
    if (scene->chosen.count == 0)
        return 0;
    sort_into_batches(scene);
    scene->chosen.count = 0;
    FigurinePass pass = {&scene->instances, scene->models.textures.items,
                         layer == LAYER_PIERCED ? &scene->peephole : NULL, 0};
    int triangles = 0;
    for (Batch batch = {.first = scene->sorted.count}; batch.first > 0;) {
        batch = batch_before(scene, batch.first);
        if (scene_kind(scene, batch.model)->figurine)
            triangles += figurines_draw(&scene->figurines, &pass, batch);
    }
    gpu_bind_vertex_array(scene->models.vertex_array);
    instances_attach(&scene->instances);
    for (int shader = 0; shader < PART_SHADERS; shader++) {
        instances_use_program(&scene->instances, scene->programs[shader]);
        for (Batch batch = {.first = scene->sorted.count}; batch.first > 0;) {
            batch = batch_before(scene, batch.first);
            triangles += draw_parts(scene, batch, shader);
        }
    }
    return triangles;
}

static int model_of(const Added *added) {
    return added->instance.batch / MESH_DETAIL_LEVELS;
}

static void choose(Scene *scene, const Added *added, Layer layer) {
    if (added->sprite == SPRITES_NONE ||
        !sprites_add(&scene->sprites[added->sprite], model_of(added), &added->instance,
                     layer != LAYER_HEAP))
        LIST_PUSH(scene->chosen, added->instance);
}

int batches_draw_all(Scene *scene, Layer layer) {
    LIST_EACH (added, scene->added[layer])
        choose(scene, added, layer);
    return draw_chosen(scene, layer);
}

static int triangles_in(const Scene *scene, const Added *added) {
    return added->sprite != SPRITES_NONE ? TRIANGLES_IN_A_SPRITE[added->sprite]
                                         : scene->models.set.models.items[model_of(added)]
                                               .meshes[added->instance.batch % MESH_DETAIL_LEVELS]
                                               .triangles;
}

static Outline outline_of(const Scene *scene, const Added *added) {
    const Instance *instance = &added->instance;
    const float *q = instance->rotation;
    Bounds box = added->reach_m > 0 ? (Bounds){glms_vec3_broadcast(-added->reach_m),
                                               glms_vec3_broadcast(added->reach_m)}
                                    : scene_kind(scene, model_of(added))->drawn;
    mat3s edges = added->reach_m > 0 ? glms_mat3_identity()
                                     : glms_quat_mat3(glms_quat_init(q[0], q[1], q[2], q[3]));
    vec3s middle =
        v3_along(instance->position, glms_mat3_mulv(edges, bounds_centre(box)), instance->scale);
    for (int axis = 0; axis < 3; axis++)
        edges.col[axis] =
            glms_vec3_scale(edges.col[axis], instance->scale * bounds_size(box).raw[axis] / 2);
    return occlusion_outline(scene->viewport, &scene->instances.view_projection, middle, edges);
}

static void drop_hidden(Scene *scene, AddedList *waiting, bool has_outlines) {
    Outline all = {0};
    LIST_EACH (added, *waiting) {
        added->outline = has_outlines ? added->outline : outline_of(scene, added);
        all = occlusion_join(all, added->outline);
    }
    occlusion_read(&scene->occlusion, scene->viewport, all);
    int kept = 0;
    LIST_EACH (added, *waiting) {
        if (!occlusion_hides(&scene->occlusion, added->outline))
            waiting->items[kept++] = *added;
    }
    waiting->count = kept;
}

// The things that are largest on the screen go first, and the rest are then looked for behind them.
int batches_draw_unhidden(Scene *scene, Layer layer) {

    AddedList *waiting = &scene->added[layer];
    int triangles = 0;
    for (int finest_left = FIRST_LOOKED_FOR; finest_left <= LAST_LOOKED_FOR; finest_left++) {
        int kept = 0, kept_triangles = 0;
        LIST_EACH (added, *waiting) {
            if (added->sprite == SPRITES_NONE &&
                added->instance.batch % MESH_DETAIL_LEVELS < finest_left) {
                choose(scene, added, layer);
                continue;
            }
            kept_triangles += triangles_in(scene, added);
            waiting->items[kept++] = *added;
        }
        waiting->count = kept;
        if (kept_triangles < TRIANGLES_WORTH_A_LOOK)
            break;
        triangles += draw_chosen(scene, layer);
        drop_hidden(scene, waiting, finest_left > FIRST_LOOKED_FOR);
    }
    return triangles + batches_draw_all(scene, layer);
}
