#include "view/world/models.h"

#include "platform/paths.h"
#include "view/world/scene.h"

#include <string.h>

static const Attribute VERTEX[] = {
    {0, 3, GPU_FLOAT, offsetof(MeshVertex, position)},
    {1, 3, GPU_BYTE, offsetof(MeshVertex, normal)},
    {2, 4, GPU_UNSIGNED_BYTE, offsetof(MeshVertex, color)},
    {6, 2, GPU_FLOAT, offsetof(MeshVertex, uv)},
    {8, 3, GPU_UNSIGNED_BYTE, offsetof(MeshVertex, bones)},
};

// Filtering would otherwise bleed the colour of clear pixels into a label's edge.
static void premultiply(uint8_t *pixels, size_t count) {
    for (uint8_t *pixel = pixels; pixel < pixels + 4 * count; pixel += 4) {
        for (int channel = 0; channel < 3; channel++)
            pixel[channel] = (uint8_t)(pixel[channel] * pixel[3] / 255);
    }
}

// A part's picture lies over its colour. A model's multiplies it, and may have alpha to ignore.
static GpuHandle upload_texture(const Texture *texture) {
    static const uint8_t CLEAR[4] = {0};
    Image image = texture->image;
    uint8_t *decoded = image.rgba || texture->is_live
                           ? NULL
                           : texture_decode(texture->path, &image.width, &image.height);
    if (!image.rgba)
        image = decoded ? (Image){image.width, image.height, decoded} : (Image){1, 1, CLEAR};
    size_t count = (size_t)image.width * (size_t)image.height;
    uint8_t *pixels = memcpy(memory_resize(NULL, count, 4), image.rgba, 4 * count);
    texture_free(decoded);
    bool is_a_parts = texture->path != NULL;
    if (is_a_parts)
        premultiply(pixels, count);

    GpuHandle name = gpu_texture(pixels, image.width, image.height, is_a_parts, texture->sampling);
    free(pixels);
    return name;
}

static void upload_meshes(Models *models) {
    MeshSet *set = &models->set;
    models->vertex_buffer =
        gpu_buffer(set->vertices.items, (size_t)set->vertices.count, sizeof(MeshVertex));
    models->index_buffer =
        gpu_buffer(set->indices.items, (size_t)set->indices.count, sizeof(uint32_t));
    models->vertex_array = gpu_vertex_array(models->index_buffer);
    gpu_attributes(models->vertex_buffer, VERTEX, COUNT_OF(VERTEX), sizeof(MeshVertex), 0, false);
}

bool models_build(Models *models, const Level *level, Error *error) {
    *models = (Models){.ball = level_load_kinds(paths_shared("assets/ball.json").text, error)};
    if (!models->ball)
        return false;
    if (models->ball->kinds.count != PARTICLE_SHAPE_COUNT + HAT_COUNT + 3 ||
        models->ball->textures.count > 0)
        return error_set(error,
                         "%s: should hold the particles, the hats, the host, the pusher and the "
                         "ball, with no texture",
                         models->ball->path);
    mesh_add_level(&models->set, level);
    mesh_add_level(&models->set, models->ball);
    return true;
}

void models_upload(Models *models, const Level *level) {
    upload_meshes(models);
    LIST_EACH (texture, level->textures)
        LIST_PUSH(models->textures, upload_texture(texture));
}

void models_destroy(Models *models) {
    LIST_EACH (texture, models->textures)
        gpu_delete_texture(*texture);
    if (models->vertex_array) {
        gpu_delete_buffer(models->vertex_buffer);
        gpu_delete_buffer(models->index_buffer);
        gpu_delete_vertex_array(models->vertex_array);
    }
    LIST_FREE(models->textures);
    mesh_set_destroy(&models->set);
    level_destroy(models->ball);
    *models = (Models){0};
}
