#include "gltf.h"

#include "allowance.h"
#include "reply.h"

#include <string.h>

enum { MOST_NESTING = 64, GLB_HEAD = 12, CHUNK_HEAD = 8, MODE_TRIANGLES = 4 };

// Members that assimp passes over, for what is hidden from it.
#define OWN_NAME "korokoro_name"
#define OWN_EXTRAS "korokoro_extras"

// These take anything, NULL included, and give NULL or 0 for the wrong type.
static json_object *member(json_object *object, const char *key) {
    json_object *value = NULL;
    json_object_object_get_ex(object, key, &value);
    return value;
}

static int length_of(json_object *list) {
    return json_object_is_type(list, json_type_array) ? (int)json_object_array_length(list) : 0;
}

static json_object *item(json_object *list, int index) {
    return index >= 0 && index < length_of(list) ? json_object_array_get_idx(list, (size_t)index)
                                                 : NULL;
}

static int integer_or(json_object *number, int fallback) {
    return number ? json_object_get_int(number) : fallback;
}

static const char *text_of(json_object *text) {
    return json_object_is_type(text, json_type_string) ? json_object_get_string(text) : "";
}

static uint32_t word_at(const char *bytes) {
    uint32_t word;
    memcpy(&word, bytes, sizeof word);
    return word;
}

static FileData json_chunk(FileData glb) {
    if (glb.size < GLB_HEAD + CHUNK_HEAD || glb.size < word_at(glb.bytes + 8))
        reply_refuse("it is cut short, at %zu bytes: copy or export it again", glb.size);
    if (word_at(glb.bytes + 4) != 2)
        reply_refuse("it is not glTF 2.0: export it as that");
    FileData chunk = {glb.bytes + GLB_HEAD + CHUNK_HEAD, word_at(glb.bytes + GLB_HEAD)};
    if (chunk.size > glb.size - GLB_HEAD - CHUNK_HEAD)
        reply_refuse("it is damaged (its JSON runs past its end): export it again");
    return chunk;
}

static json_object *parse(FileData text) {
    if (text.bytes[strspn(text.bytes, " \t\r\n")] != '{')
        reply_refuse("it is not a glTF file: export it again, or correct its name");
    json_tokener *tokener = json_tokener_new_ex(MOST_NESTING);
    json_object *root = json_tokener_parse_ex(tokener, text.bytes, (int)text.size);
    enum json_tokener_error fault = json_tokener_get_error(tokener);
    if (fault == json_tokener_continue)
        reply_refuse("it is cut short, in its JSON: copy or export it again");
    if (!root) {
        int line = 1;
        for (size_t i = 0; i < json_tokener_get_parse_end(tokener) && i < text.size; i++)
            line += text.bytes[i] == '\n';
        reply_refuse("it is damaged (line %d of its JSON: %s): export it again", line,
                     json_tokener_error_desc(fault));
    }
    json_tokener_free(tokener);
    if (text_of(member(member(root, "asset"), "version"))[0] != '2')
        reply_refuse("it is not glTF 2.0: export it as that");
    return root;
}

// assimp would read these as nonsense, or refuse them without saying why.
static void check_extensions(json_object *root) {
    json_object *required = member(root, "extensionsRequired");
    for (int i = 0; i < length_of(required); i++) {
        const char *name = text_of(item(required, i));
        if (strstr(name, "_meshopt_") || strstr(name, "_quantization") || strstr(name, "_instanc"))
            reply_refuse("it needs %s, which cannot be read: export it without", name);
    }
}

static int64_t triangles_of(json_object *root, json_object *mesh) {
    json_object *primitives = member(mesh, "primitives");
    int64_t triangles = 0;
    for (int i = 0; i < length_of(primitives); i++) {
        json_object *primitive = item(primitives, i);
        int accessor =
            integer_or(member(primitive, "indices"),
                       integer_or(member(member(primitive, "attributes"), "POSITION"), -1));
        int corners = integer_or(member(item(member(root, "accessors"), accessor), "count"), 0);
        int mode = integer_or(member(primitive, "mode"), MODE_TRIANGLES);
        if (mode >= MODE_TRIANGLES && corners > 2)
            triangles += mode == MODE_TRIANGLES ? corners / 3 : corners - 2;
    }
    return triangles;
}

typedef struct {
    json_object *root;
    bool *met;
    int64_t triangles;
} Census;

// assimp copies a node for each of its parents, which a few lines can make endless.
static void count_nodes(Census *census, json_object *numbers, int depth) {
    for (int i = 0; i < length_of(numbers); i++) {
        int number = integer_or(item(numbers, i), -1);
        json_object *node = item(member(census->root, "nodes"), number);
        if (!node || census->met[number])
            reply_refuse("it is damaged (node %d is %s): export it again", number,
                         node ? "in the scene twice" : "missing");
        if (depth > IMPORT_REPLY_MOST_DEPTH)
            reply_refuse("its nodes are nested over %d deep: flatten them",
                         IMPORT_REPLY_MOST_DEPTH);
        census->met[number] = true;
        int mesh = integer_or(member(node, "mesh"), -1);
        census->triangles += triangles_of(census->root, item(member(census->root, "meshes"), mesh));
        count_nodes(census, member(node, "children"), depth + 1);
    }
}

static void check_scene(json_object *root) {
    json_object *scene = item(member(root, "scenes"), integer_or(member(root, "scene"), 0));
    if (!length_of(member(scene, "nodes")))
        reply_refuse("its scene is empty: export it again, with its objects selected and visible");
    size_t node_count = (size_t)length_of(member(root, "nodes"));
    Census census = {.root = root, .met = memory_zeroed(node_count, sizeof(bool))};
    count_nodes(&census, member(scene, "nodes"), 1);
    free(census.met);
    allowance_check_triangles(census.triangles);
}

static void hide(json_object *entry, const char *key, const char *hidden_key) {
    json_object_object_add(entry, hidden_key, json_object_get(member(entry, key)));
    json_object_object_del(entry, key);
}

static void name_by_number(json_object *list) {
    for (int i = 0; i < length_of(list); i++) {
        json_object *entry = item(list, i);
        if (!json_object_is_type(entry, json_type_object))
            continue;
        hide(entry, "name", OWN_NAME);
        hide(entry, "extras", OWN_EXTRAS);
        char name[16];
        snprintf(name, sizeof name, "#%d", i);
        json_object_object_add(entry, "name", json_object_new_string(name));
    }
}

static int number_in(const char *assimp_name) {
    return assimp_name[0] == '#' ? (int)strtol(assimp_name + 1, NULL, 10) : -1;
}

static FileData glb_with_json(FileData glb, FileData old, FileData json) {
    const char *rest = old.bytes + old.size;
    size_t rest_size = (size_t)(glb.bytes + glb.size - rest), padded = (json.size + 3) / 4 * 4;
    FileData made = {.size = GLB_HEAD + CHUNK_HEAD + padded + rest_size};
    made.bytes = memory_zeroed(made.size + 1, 1);
    char *chunk = made.bytes + GLB_HEAD + CHUNK_HEAD;
    memcpy(made.bytes, glb.bytes, GLB_HEAD + CHUNK_HEAD);
    memcpy(made.bytes + 8, (uint32_t[]){(uint32_t)made.size, (uint32_t)padded}, 8);
    memset(chunk, ' ', padded);
    memcpy(chunk, json.bytes, json.size);
    memcpy(chunk + padded, rest, rest_size);
    return made;
}

json_object *gltf_prepare(FileData *data) {
    bool is_binary = strncmp(data->bytes, "glTF", 4) == 0;
    FileData old = is_binary ? json_chunk(*data) : *data, json;
    json_object *root = parse(old);
    check_extensions(root);
    check_scene(root);
    name_by_number(member(root, "nodes"));
    name_by_number(member(root, "animations"));
    json.bytes =
        (char *)json_object_to_json_string_length(root, JSON_C_TO_STRING_NOSLASHESCAPE, &json.size);
    if (!json.bytes)
        reply_refuse("reading it takes too much memory: make it smaller");
    *data = is_binary ? glb_with_json(*data, old, json) : json;
    return root;
}

json_object *gltf_entry(json_object *gltf, const char *list, const char *assimp_name) {
    return item(member(gltf, list), number_in(assimp_name));
}

const char *gltf_name(json_object *entry) {
    return text_of(member(entry, OWN_NAME));
}

const char *gltf_properties(json_object *node) {
    json_object *extras = member(node, OWN_EXTRAS);
    if (!json_object_is_type(extras, json_type_object) || !json_object_object_length(extras))
        return NULL;
    return json_object_to_json_string_ext(extras, JSON_C_TO_STRING_NOSLASHESCAPE);
}

static void read_numbers(json_object *list, float *numbers, int count) {
    for (int i = 0; i < count && length_of(list) == count; i++)
        numbers[i] = (float)json_object_get_double(item(list, i));
}

void gltf_transform(json_object *node, Transform *transform) {
    if (member(node, "matrix"))
        return;
    *transform = (Transform){.rotation = glms_quat_identity(), .scale = v3(1, 1, 1)};
    read_numbers(member(node, "translation"), transform->translation.raw, 3);
    read_numbers(member(node, "rotation"), transform->rotation.raw, 4);
    read_numbers(member(node, "scale"), transform->scale.raw, 3);
    transform->rotation = glms_quat_normalize(transform->rotation);
}

bool gltf_steps(json_object *animation, const char *assimp_node_name, const char *path) {
    json_object *channels = member(animation, "channels");
    int node = number_in(assimp_node_name);
    for (int i = 0; i < length_of(channels); i++) {
        json_object *target = member(item(channels, i), "target");
        if (integer_or(member(target, "node"), -1) == node &&
            strcmp(text_of(member(target, "path")), path) == 0) {
            int number = integer_or(member(item(channels, i), "sampler"), -1);
            json_object *sampler = item(member(animation, "samplers"), number);
            return strcmp(text_of(member(sampler, "interpolation")), "STEP") == 0;
        }
    }
    return false;
}
