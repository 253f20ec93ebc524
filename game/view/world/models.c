#include "view/world/models.h"

#include "platform/paths.h"
#include "view/world/scene.h"

#include <string.h>

static const Attribute VERTEX[] = {
    {0, 3, GL_FLOAT, offsetof(MeshVertex, position)},
    {1, 3, GL_BYTE, offsetof(MeshVertex, normal)},
    {2, 4, GL_UNSIGNED_BYTE, offsetof(MeshVertex, color)},
    {6, 2, GL_FLOAT, offsetof(MeshVertex, uv)},
    {8, 3, GL_UNSIGNED_BYTE, offsetof(MeshVertex, bones)},
};

// Filtering would otherwise bleed the colour of clear pixels into a label's edge.
static void premultiply(uint8_t *pixels, size_t count) {
    for (uint8_t *pixel = pixels; pixel < pixels + 4 * count; pixel += 4) {
        for (int channel = 0; channel < 3; channel++)
            pixel[channel] = (uint8_t)(pixel[channel] * pixel[3] / 255);
    }
}

// Where the picture is not premultiplied, clear pixels count for next to nothing in the colour.
static void average(const uint8_t *const from[4], bool premultiplied, uint8_t *to) {
    int sums[4] = {0}, total = 0;
    for (int i = 0; i < 4; i++) {
        int weight = premultiplied ? 1 : 1 + from[i][3];
        for (int channel = 0; channel < 3; channel++)
            sums[channel] += weight * from[i][channel];
        sums[3] += from[i][3];
        total += weight;
    }
    for (int channel = 0; channel < 3; channel++)
        to[channel] = (uint8_t)((sums[channel] + total / 2) / total);
    to[3] = (uint8_t)((sums[3] + 2) / 4);
}

// Halves the picture in place, again and again. glGenerateMipmap would have a software rasteriser
// compile shaders for half a second first.
static void upload_mipmaps(uint8_t *pixels, int width, int height, bool premultiplied) {
    GLint longest;
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &longest);
    for (int level = 0;;) {
        if (width <= longest && height <= longest)
            glTexImage2D(GL_TEXTURE_2D, level++, GL_RGBA8, width, height, 0, GL_RGBA,
                         GL_UNSIGNED_BYTE, pixels);
        if (width == 1 && height == 1)
            return;
        size_t right = width > 1 ? 4 : 0, row = (size_t)width * 4, below = height > 1 ? row : 0;
        width = width > 1 ? width / 2 : 1;
        height = height > 1 ? height / 2 : 1;
        uint8_t *to = pixels;
        for (size_t y = 0; y < (size_t)height; y++) {
            for (size_t x = 0; x < (size_t)width; x++, to += 4) {
                const uint8_t *from = pixels + 2 * y * row + 8 * x;
                average((const uint8_t *[]){from, from + right, from + below, from + below + right},
                        premultiplied, to);
            }
        }
    }
}

// A part's picture lies over its colour. A model's multiplies it, and may have alpha to ignore.
static GLuint upload_texture(const Texture *texture) {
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

    GLuint name;
    glGenTextures(1, &name);
    glBindTexture(GL_TEXTURE_2D, name);
    upload_mipmaps(pixels, image.width, image.height, is_a_parts);
    GLint wrap = texture->repeats ? GL_REPEAT : GL_CLAMP_TO_EDGE;
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, wrap);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, wrap);
    free(pixels);
    return name;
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

bool models_init(Models *models, Specks *specks, const Level *level, Error *error) {
    *models = (Models){.ball = level_load_kinds(paths_shared("assets/ball.json").text, error)};
    if (!models->ball)
        return false;
    if (models->ball->kinds.count != PARTICLE_SHAPE_COUNT + 2 || models->ball->textures.count > 0)
        return error_set(error,
                         "%s: should hold the particles, the pusher and the ball, with no texture",
                         models->ball->path);
    mesh_add_level(&models->set, level);
    mesh_add_level(&models->set, models->ball);
    specks_measure(specks, &models->set);
    upload_meshes(models);
    LIST_EACH (texture, level->textures)
        LIST_PUSH(models->textures, upload_texture(texture));
    return true;
}

void models_destroy(Models *models) {
    glDeleteTextures(models->textures.count, models->textures.items);
    glDeleteBuffers(1, &models->vertex_buffer);
    glDeleteBuffers(1, &models->index_buffer);
    glDeleteVertexArrays(1, &models->vertex_array);
    LIST_FREE(models->textures);
    mesh_set_destroy(&models->set);
    level_destroy(models->ball);
}
