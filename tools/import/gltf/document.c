// The file as a whole: its JSON, and which extensions are read.
#include "gltf.h"

#include "reply.h"
#include "unshown.h"

#include <stdarg.h>
#include <stdio.h>

enum { MOST_NESTING = 64, GLB_HEAD = 12, CHUNK_HEAD = 8 };

// Each is read, or changes nothing that can be seen.
static const char *const KNOWN_EXTENSIONS[] = {"EXT_mesh_gpu_instancing",
                                               "EXT_meshopt_compression",
                                               "EXT_texture_avif",
                                               "EXT_texture_webp",
                                               "FB_ngon_encoding",
                                               "KHR_draco_mesh_compression",
                                               "KHR_materials_emissive_strength",
                                               "KHR_materials_pbrSpecularGlossiness",
                                               "KHR_materials_unlit",
                                               "KHR_mesh_quantization",
                                               "KHR_meshopt_compression",
                                               "KHR_node_visibility",
                                               "KHR_texture_basisu",
                                               "KHR_texture_transform",
                                               "KHR_xmp",
                                               "KHR_xmp_json_ld"};

void gltf_refuse(const char *format, ...) {
    char reason[200];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(reason, sizeof reason, format, arguments);
    va_end(arguments);
    reply_refuse("it is damaged (%s): export it again", reason);
}

json_object *gltf_entry(const Gltf *gltf, const char *list, json_object *number) {
    json_object *entry = item(member(gltf->root, list), integer_or(number, -1));
    if (number && !json_object_is_type(entry, json_type_object))
        gltf_refuse("\"%s\" has no number %d", list, integer_or(number, -1));
    return entry;
}

static uint32_t word_at(const char *bytes) {
    uint32_t word;
    memcpy(&word, bytes, sizeof word);
    return word;
}

// Takes the first from what is left of a GLB file.
static FileData take_chunk(FileData *rest) {
    if (rest->size < CHUNK_HEAD)
        return (FileData){0};
    FileData chunk = {rest->bytes + CHUNK_HEAD, word_at(rest->bytes)};
    if (chunk.size > rest->size - CHUNK_HEAD)
        gltf_refuse("a chunk runs past its end");
    *rest = (FileData){chunk.bytes + chunk.size, rest->size - CHUNK_HEAD - chunk.size};
    return chunk;
}

static _Noreturn void refuse_version(void) {
    reply_refuse("it is not glTF 2.0, and glTF 1 cannot be read: export it again, or convert it "
                 "with \"assimp export FILE model.glb\"");
}

// Returns its JSON.
static FileData open_binary(Gltf *gltf, FileData glb) {
    if (glb.size >= GLB_HEAD && word_at(glb.bytes + 4) != 2)
        refuse_version();
    if (glb.size < GLB_HEAD + CHUNK_HEAD || glb.size < word_at(glb.bytes + 8))
        reply_refuse("it is cut short, at %zu bytes: copy or export it again", glb.size);
    FileData rest = {glb.bytes + GLB_HEAD, glb.size - GLB_HEAD}, json = take_chunk(&rest);
    if (rest.size >= CHUNK_HEAD && memcmp(rest.bytes + 4, "BIN", 4) == 0)
        gltf->binary = take_chunk(&rest);
    return json;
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
        refuse_version();
    return root;
}

static void check_extensions(json_object *names, bool are_required) {
    for (int i = 0; i < length_of(names); i++) {
        const char *name = text_of(item(names, i));
        bool is_known = false;
        for (int known = 0; known < COUNT_OF(KNOWN_EXTENSIONS); known++)
            is_known |= strcmp(name, KNOWN_EXTENSIONS[known]) == 0;
        bool keeps_shape = strstr(name, "_materials_") || strstr(name, "_texture_") ||
                           strstr(name, "_lights_") || strstr(name, "_technique") ||
                           strstr(name, "_animation_");
        if (!is_known && are_required && !keeps_shape)
            reply_refuse("it needs %s, which cannot be read: export it without", name);
        if (!is_known)
            unshown_add(name);
    }
}

void gltf_send(FileData data) {
    static Gltf gltf;
    gltf.root = parse(strncmp(data.bytes, "glTF", 4) == 0 ? open_binary(&gltf, data) : data);
    check_extensions(member(gltf.root, "extensionsRequired"), true);
    check_extensions(member(gltf.root, "extensionsUsed"), false);
    gltf.buffers = memory_zeroed((size_t)length_of(member(gltf.root, "buffers")), sizeof(FileData));
    gltf.views =
        memory_zeroed((size_t)length_of(member(gltf.root, "bufferViews")), sizeof(FileData));
    gltf_send_nodes(&gltf);
    gltf_send_clips(&gltf);
}
