#include "glb.h"

#include "scratch.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { VIEWS, ACCESSORS, IMAGES, TEXTURES, MATERIALS, MESHES, SKINS, CLIPS, NODES };
static const char *const LIST_NAMES[GLB_LIST_COUNT] = {"bufferViews", "accessors",  "images",
                                                       "textures",    "materials",  "meshes",
                                                       "skins",       "animations", "nodes"};
enum { SHORTS = 5123, WORDS = 5125, FLOATS = 5126 };

__attribute__((format(printf, 2, 0))) static void print_list(Bytes *text, const char *format,
                                                             va_list arguments) {
    va_list again;
    va_copy(again, arguments);
    int length = vsnprintf(NULL, 0, format, again);
    va_end(again);
    LIST_RESERVE(*text, text->count + length + 1);
    vsnprintf((char *)text->items + text->count, (size_t)length + 1, format, arguments);
    text->count += length;
}

__attribute__((format(printf, 2, 3))) static void print(Bytes *text, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    print_list(text, format, arguments);
    va_end(arguments);
}

// Takes the text over.
static int add_text(Glb *glb, int list, Bytes text) {
    LIST_PUSH(glb->lists[list], (char *)text.items);
    return glb->lists[list].count - 1;
}

__attribute__((format(printf, 3, 0))) static int add_list(Glb *glb, int list, const char *members,
                                                          va_list arguments) {
    Bytes text = {0};
    print_list(&text, members, arguments);
    return add_text(glb, list, text);
}

#define RETURN_ADDED(list)                                                                         \
    va_list arguments;                                                                             \
    va_start(arguments, members);                                                                  \
    int number = add_list(glb, list, members, arguments);                                          \
    va_end(arguments);                                                                             \
    return number

__attribute__((format(printf, 3, 4))) static int add(Glb *glb, int list, const char *members, ...) {
    RETURN_ADDED(list);
}

int glb_material(Glb *glb, const char *members, ...) {
    RETURN_ADDED(MATERIALS);
}

int glb_node(Glb *glb, int parent, const char *members, ...) {
    LIST_PUSH(glb->parents, parent);
    RETURN_ADDED(NODES);
}

static int add_view(Glb *glb, const void *first, int count, size_t size, size_t stride) {
    int start = glb->binary.count;
    for (int i = 0; i < count; i++)
        bytes_add(&glb->binary, (const char *)first + i * stride, size);
    bytes_add(&glb->binary, "\0\0\0", (size_t)(-glb->binary.count & 3));
    return add(glb, VIEWS, "'buffer':0,'byteOffset':%d,'byteLength':%zu", start, count * size);
}

// A `stride` of 0 means packed.
static int add_accessor(Glb *glb, const void *first, int count, int component, int width,
                        size_t stride) {
    static const char *const TYPES[] = {[1] = "SCALAR", "VEC2", "VEC3", "VEC4", [16] = "MAT4"};
    size_t size = (size_t)width * (component == SHORTS ? 2 : 4);
    int view = add_view(glb, first, count, size, stride ? stride : size);
    return add(glb, ACCESSORS, "'bufferView':%d,'count':%d,'componentType':%d,'type':'%s'", view,
               count, component, TYPES[width]);
}

int glb_picture(Glb *glb, int width, int height, const uint8_t *rgba) {
    Bytes png = png_bytes((PngPicture){width, height, 8, PNG_RGBA, .rows = rgba});
    int view = add_view(glb, png.items, 1, (size_t)png.count, 0);
    LIST_FREE(png);
    int image = add(glb, IMAGES, "'bufferView':%d,'mimeType':'image/png'", view);
    return add(glb, TEXTURES, "'source':%d", image);
}

int glb_picture_file(Glb *glb, const char *uri) {
    return add(glb, TEXTURES, "'source':%d", add(glb, IMAGES, "'uri':'%s'", uri));
}

static void print_primitive(Glb *glb, Bytes *text, const GlbPrimitive *given) {
    const Skinning *skinning = given->skinning;
    const struct {
        const char *name;
        const void *first;
        int component, width;
        size_t stride;
    } attributes[] = {
        {"POSITION", given->positions, FLOATS, 3, 0},
        {"NORMAL", given->normals, FLOATS, 3, 0},
        {"COLOR_0", given->colors, FLOATS, 3, 0},
        {"TEXCOORD_0", given->uvs, FLOATS, 2, 0},
        {"JOINTS_0", skinning ? skinning->joints : NULL, SHORTS, 4, sizeof *skinning},
        {"WEIGHTS_0", skinning ? skinning->weights : NULL, FLOATS, 4, sizeof *skinning}};
    print(text, "{'attributes':{");
    for (int i = 0; i < COUNT_OF(attributes); i++) {
        if (attributes[i].first)
            print(text, "%s'%s':%d", i ? "," : "", attributes[i].name,
                  add_accessor(glb, attributes[i].first, given->vertex_count,
                               attributes[i].component, attributes[i].width, attributes[i].stride));
    }
    print(text, "}");
    if (given->indices)
        print(text, ",'indices':%d",
              add_accessor(glb, given->indices, given->index_count, WORDS, 1, 0));
    if (given->material != GLB_NONE)
        print(text, ",'material':%d", given->material);
    print(text, "}");
}

int glb_mesh(Glb *glb, const GlbPrimitive *primitives, int count) {
    Bytes text = {0};
    print(&text, "'primitives':[");
    for (int i = 0; i < count; i++) {
        print(&text, "%s", i ? "," : "");
        print_primitive(glb, &text, &primitives[i]);
    }
    print(&text, "]");
    return add_text(glb, MESHES, text);
}

int glb_box(Glb *glb, vec3s size, int material) {
    static const vec2s CORNERS[4] = {{{0, 1}}, {{1, 1}}, {{1, 0}}, {{0, 0}}};
    vec3s positions[24], normals[24];
    vec2s uvs[24];
    uint32_t indices[36];
    for (int i = 0; i < 24; i++) {
        int axis = i / 8;
        normals[i] = V3_ZERO;
        normals[i].raw[axis] = i / 4 % 2 ? -1 : 1;
        uvs[i] = CORNERS[i % 4];
        vec3s up = axis == 1 ? v3(0, 0, -1) : V3_UP, right = glms_vec3_cross(up, normals[i]);
        vec3s corner =
            v3_along(v3_along(normals[i], right, uvs[i].x * 2 - 1), up, 1 - uvs[i].y * 2);
        positions[i] = glms_vec3_mul(corner, glms_vec3_scale(size, 0.5f));
    }
    for (int i = 0; i < 36; i++)
        indices[i] = (uint32_t)(i / 6 * 4 + (int[]){0, 1, 2, 0, 2, 3}[i % 6]);
    GlbPrimitive box = {positions, normals, NULL, uvs, NULL, 24, indices, 36, material};
    return glb_mesh(glb, &box, 1);
}

int glb_skin(Glb *glb, const int *joints, const mat4s *inverse_binds, int count) {
    Bytes text = {0};
    print(&text, "'inverseBindMatrices':%d,'joints':[",
          add_accessor(glb, inverse_binds, count, FLOATS, 16, 0));
    for (int i = 0; i < count; i++)
        print(&text, "%s%d", i ? "," : "", joints[i]);
    print(&text, "]");
    return add_text(glb, SKINS, text);
}

int glb_clip(Glb *glb, const char *name, const GlbChannel *channels, int count) {
    Bytes text = {0};
    print(&text, "'name':'%s','channels':[", name);
    for (int i = 0; i < count; i++)
        print(&text, "%s{'sampler':%d,'target':{'node':%d,'path':'%s'}}", i ? "," : "", i,
              channels[i].node, channels[i].path);
    print(&text, "],'samplers':[");
    for (int i = 0; i < count; i++) {
        const GlbChannel *channel = &channels[i];
        int width = strcmp(channel->path, "rotation") == 0 ? 4 : 3;
        int input = add_accessor(glb, channel->times_s, channel->count, FLOATS, 1, 0);
        int output = add_accessor(glb, channel->values, channel->count, FLOATS, width, 0);
        print(&text, "%s{'input':%d,'output':%d,'interpolation':'%s'}", i ? "," : "", input, output,
              channel->interpolation ? channel->interpolation : "LINEAR");
    }
    print(&text, "]");
    return add_text(glb, CLIPS, text);
}

static void print_children(const Glb *glb, Bytes *json, int parent, const char *opening) {
    int count = 0;
    for (int node = parent + 1; node < glb->parents.count; node++) {
        if (glb->parents.items[node] == parent)
            print(json, "%s%d", count++ ? "," : opening, node);
    }
    print(json, "%s", count ? "]" : "");
}

static Bytes whole_json(const Glb *glb, const char *buffer_members) {
    Bytes json = {0};
    print(&json, "{'asset':{'version':'2.0'},'extensionsUsed':['KHR_texture_transform',"
                 "'KHR_materials_unlit'],'scene':0,'scenes':[{");
    print_children(glb, &json, GLB_NONE, "'nodes':[");
    print(&json, "}]");
    if (glb->binary.count)
        print(&json, ",'buffers':[{%s'byteLength':%d}]", buffer_members, glb->binary.count);
    for (int list = 0; list < GLB_LIST_COUNT; list++) {
        if (!glb->lists[list].count)
            continue;
        print(&json, ",\n'%s':[", LIST_NAMES[list]);
        for (int i = 0; i < glb->lists[list].count; i++) {
            const char *members = glb->lists[list].items[i];
            print(&json, "%s{%s", i ? "," : "", members);
            if (list == NODES)
                print_children(glb, &json, i, members[0] ? ",'children':[" : "'children':[");
            print(&json, "}");
        }
        print(&json, "]");
    }
    print(&json, "}%*s", -(json.count + 1) & 3, "");
    LIST_EACH (c, json)
        *c = *c == '\'' ? '"' : *c;
    return json;
}

static void add_chunk(Bytes *file, const char *type, Bytes content) {
    bytes_add(file, &(uint32_t){(uint32_t)content.count}, 4);
    bytes_add(file, type, 4);
    bytes_add(file, content.items, (size_t)content.count);
}

static Bytes binary_file(const Glb *glb) {
    Bytes file = {0}, json = whole_json(glb, "");
    bytes_add(&file, "glTF\2\0\0\0size", 12);
    add_chunk(&file, "JSON", json);
    if (glb->binary.count)
        add_chunk(&file, "BIN", glb->binary);
    memcpy(file.items + 8, &(uint32_t){(uint32_t)file.count}, 4);
    LIST_FREE(json);
    return file;
}

Path glb_write(Glb *glb, const char *name) {
    Bytes file;
    if (strstr(name, ".gltf")) {
        Path beside = paths_format("%s.bin", paths_stem(name).text);
        scratch_write(paths_beside(name, beside.text).text, glb->binary.items,
                      (size_t)glb->binary.count);
        file = whole_json(glb, paths_format("'uri':'%s',", beside.text).text);
    } else {
        file = binary_file(glb);
    }
    Path path = scratch_write(name, file.items, (size_t)file.count);
    LIST_FREE(file);
    for (int list = 0; list < GLB_LIST_COUNT; list++) {
        LIST_EACH (text, glb->lists[list])
            free(*text);
        LIST_FREE(glb->lists[list]);
    }
    LIST_FREE(glb->parents);
    LIST_FREE(glb->binary);
    return path;
}
