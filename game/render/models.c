#include "render/models.h"

#include "base/paths.h"

static const Attribute VERTEX[] = {
    {0, 3, GL_FLOAT, offsetof(MeshVertex, position)},
    {1, 3, GL_BYTE, offsetof(MeshVertex, normal)},
    {2, 4, GL_UNSIGNED_BYTE, offsetof(MeshVertex, color)},
    {6, 2, GL_FLOAT, offsetof(MeshVertex, uv)},
};

// Filtering would otherwise bleed the colour of clear pixels into a label's edge.
static void premultiply(uint8_t *pixels, size_t count) {
    for (uint8_t *pixel = pixels; pixel < pixels + 4 * count; pixel += 4) {
        for (int channel = 0; channel < 3; channel++)
            pixel[channel] = (uint8_t)(pixel[channel] * pixel[3] / 255);
    }
}

static GLuint upload_texture(const char *path) {
    static const uint8_t CLEAR[4] = {0};
    int width = 1, height = 1;
    uint8_t *pixels = texture_decode(path, &width, &height);
    if (pixels)
        premultiply(pixels, (size_t)width * (size_t)height);
    GLuint texture;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, pixels ? width : 1, pixels ? height : 1, 0, GL_RGBA,
                 GL_UNSIGNED_BYTE, pixels ? pixels : CLEAR);
    glGenerateMipmap(GL_TEXTURE_2D);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    texture_free(pixels);
    return texture;
}

static void add_model(Models *models, const Kind *kind) {
    Model model = {.kind = kind};
    for (int detail = 0; detail < MESH_DETAIL_LEVELS; detail++)
        model.meshes[detail] = mesh_add_kind(&models->set, kind, detail);
    LIST_PUSH(models->all, model);
}

static void upload_meshes(Models *models) {
    MeshSet *set = &models->set;
    glGenVertexArrays(1, &models->vertex_array);
    glGenBuffers(1, &models->vertex_buffer);
    glGenBuffers(1, &models->index_buffer);
    glBindVertexArray(models->vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, models->vertex_buffer);
    glBufferData(GL_ARRAY_BUFFER, set->vertices.count * (GLsizeiptr)sizeof(MeshVertex),
                 set->vertices.items, GL_STATIC_DRAW);
    gpu_attributes(VERTEX, COUNT_OF(VERTEX), sizeof(MeshVertex), 0, false);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, models->index_buffer);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, set->indices.count * (GLsizeiptr)sizeof(uint32_t),
                 set->indices.items, GL_STATIC_DRAW);
    LIST_FREE(set->vertices);
    LIST_FREE(set->indices);
}

bool models_init(Models *models, const Level *level, Error *error) {
    *models = (Models){.ball = level_load_kinds(paths_shared("assets/ball.json").text, error)};
    if (!models->ball)
        return false;
    if (models->ball->kinds.count != 1 || models->ball->textures.count > 0)
        return error_set(error, "%s: should hold one kind, with no texture", models->ball->path);
    LIST_EACH (kind, level->kinds)
        add_model(models, kind);
    add_model(models, models->ball->kinds.items);
    upload_meshes(models);
    LIST_EACH (path, level->textures)
        LIST_PUSH(models->textures, upload_texture(*path));
    return true;
}

void models_destroy(Models *models) {
    glDeleteTextures(models->textures.count, models->textures.items);
    glDeleteBuffers(1, &models->vertex_buffer);
    glDeleteBuffers(1, &models->index_buffer);
    glDeleteVertexArrays(1, &models->vertex_array);
    LIST_FREE(models->textures);
    LIST_FREE(models->all);
    mesh_set_destroy(&models->set);
    level_destroy(models->ball);
}
