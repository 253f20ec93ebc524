#include "level/model/import_reply.h"

#include "core/log.h"
#include "core/text.h"

#include <string.h>

// Far beyond any real model, and small enough that its square is still a float.
static const float LARGEST_NUMBER = 1e12f;
static const float UNIT_TOLERANCE = 1e-3f;

typedef struct {
    const uint8_t *next, *end;
    ModelFile *file;
    Error *error;
    ImportReplyState state;
    LIST(const char *) sources;
    LIST(Image) images;
    LIST(ModelMesh) meshes;
    LIST(Bone) bones;
    LIST(ModelNode) nodes;
    LIST(int) depths;
    LIST(Clip) clips;
    int64_t triangles;
} ImportReader;

static bool is_well(const ImportReader *reader) {
    return reader->state == IMPORT_REPLY_WHOLE;
}

static bool expect(ImportReader *reader, bool condition, const char *otherwise) {
    if (!condition && is_well(reader)) {
        reader->state = IMPORT_REPLY_REFUSED;
        error_set(reader->error, "%s: it is damaged (%s): export it again", reader->file->path,
                  otherwise);
    }
    return is_well(reader);
}

static bool has_left(ImportReader *reader, int count, size_t size) {
    if (is_well(reader) &&
        (count < 0 || (size_t)count > (size_t)(reader->end - reader->next) / size))
        reader->state = IMPORT_REPLY_CUT_SHORT;
    return is_well(reader);
}

static void take(ImportReader *reader, void *value, size_t size) {
    memset(value, 0, size);
    if (has_left(reader, 1, size)) {
        memcpy(value, reader->next, size);
        reader->next += size;
    }
}

static int take_number(ImportReader *reader) {
    int32_t number;
    take(reader, &number, sizeof number);
    return number;
}

// A zeroed item follows the last, which ends a text.
static void *take_list(ImportReader *reader, size_t size, int *count) {
    *count = take_number(reader);
    if (!has_left(reader, *count, size))
        *count = 0;
    void *items = arena_alloc(&reader->file->arena, (size_t)*count + 1, size);
    memcpy(items, reader->next, (size_t)*count * size);
    reader->next += (size_t)*count * size;
    return items;
}

static char *take_bytes(ImportReader *reader) {
    int length;
    return take_list(reader, 1, &length);
}

// Fit for a terminal and for JSON.
static const char *take_text(ImportReader *reader) {
    char *text = take_bytes(reader);
    bool is_utf8 = text_is_utf8(text);
    for (unsigned char *c = (unsigned char *)text; *c; c++) {
        if (*c < ' ' || *c == 0x7f || (*c > 0x7f && !is_utf8))
            *c = '?';
    }
    return text;
}

static void expect_numbers(ImportReader *reader, const float *numbers, int count) {
    for (int i = 0; i < count; i++)
        expect(reader, fabsf(numbers[i]) <= LARGEST_NUMBER, "a number is huge, or no number");
}

static void expect_unit(ImportReader *reader, float measure) {
    expect(reader, fabsf(measure - 1) <= UNIT_TOLERANCE, "a direction or weight makes no sense");
}

static void expect_index(ImportReader *reader, int64_t index, int count) {
    expect(reader, index >= 0 && index < count, "it refers to a piece that it lacks");
}

static void read_refusal(ImportReader *reader) {
    const char *text = take_text(reader);
    if (is_well(reader)) {
        reader->state = IMPORT_REPLY_REFUSED;
        error_set(reader->error, "%s: %s", reader->file->path, text);
    }
}

static void read_warning(ImportReader *reader) {
    const char *text = take_text(reader);
    if (is_well(reader))
        log_warning("%s: %s", reader->file->path, text);
}

static void read_source(ImportReader *reader) {
    const char *path = take_bytes(reader);
    if (is_well(reader))
        LIST_PUSH(reader->sources, path);
}

static void read_size(ImportReader *reader) {
    Image image = {0};
    image.width = take_number(reader);
    image.height = take_number(reader);
    expect_index(reader, (int64_t)image.width - 1, IMAGE_MAX_SIDE);
    expect_index(reader, (int64_t)image.height - 1, IMAGE_MAX_SIDE);
    LIST_PUSH(reader->images, image);
}

static void read_image(ImportReader *reader) {
    read_size(reader);
    Image *image = &reader->images.items[reader->images.count - 1];
    int count;
    image->rgba = take_list(reader, 4, &count);
    expect(reader, count == (int64_t)image->width * image->height, "a picture lacks pixels");
}

static void check_skin(ImportReader *reader, const ModelMesh *mesh) {
    for (int i = 0; i < mesh->joint_count; i++) {

        for (int column = 0; column < 4; column++)
            expect_numbers(reader, mesh->joints[i].inverse_bind.raw[column], 4);
    }
    for (int i = 0; i < mesh->vertex_count; i++) {
        float sum = 0;
        for (int slot = 0; slot < RIG_MOST_WEIGHTS; slot++) {
            expect_index(reader, mesh->skinning[i].joints[slot], mesh->joint_count);
            expect(reader, mesh->skinning[i].weights[slot] >= 0, "a weight is below 0");
            sum += mesh->skinning[i].weights[slot];
        }
        expect_unit(reader, sum);
    }
}

static void read_mesh(ImportReader *reader) {
    ModelMesh mesh = {.name = take_text(reader)};
    mesh.image = take_number(reader);
    int flags = take_number(reader), skinned_count;
    mesh.two_sided = flags & IMPORT_REPLY_TWO_SIDED;
    mesh.glows = flags & IMPORT_REPLY_GLOWS;
    mesh.cuts_out = flags & IMPORT_REPLY_CUTS_OUT;
    int across = take_number(reader), down = take_number(reader);
    expect_index(reader, across, WRAP_COUNT);
    expect_index(reader, down, WRAP_COUNT);
    mesh.sampling = (Sampling){(Wrap)across, (Wrap)down, flags & IMPORT_REPLY_BLOCKY};
    mesh.vertices = take_list(reader, sizeof(ModelVertex), &mesh.vertex_count);
    mesh.skinning = take_list(reader, sizeof(Skinning), &skinned_count);
    mesh.indices = take_list(reader, sizeof(uint32_t), &mesh.index_count);
    mesh.joints = take_list(reader, sizeof(Joint), &mesh.joint_count);

    if (mesh.image != MODEL_NO_IMAGE)
        expect_index(reader, mesh.image, reader->images.count);
    if (mesh.image != MODEL_NO_IMAGE && is_well(reader))
        expect(reader, reader->images.items[mesh.image].rgba, "a picture lacks pixels");
    expect(reader, mesh.index_count > 0 && mesh.index_count % 3 == 0, "a triangle lacks a corner");
    for (int i = 0; i < mesh.index_count; i++)
        expect_index(reader, mesh.indices[i], mesh.vertex_count);
    for (int i = 0; i < mesh.vertex_count; i++) {
        expect_numbers(reader, mesh.vertices[i].position.raw, 3);
        expect_numbers(reader, mesh.vertices[i].uv.raw, 2);
        expect_unit(reader, glms_vec3_norm(mesh.vertices[i].normal));
    }
    expect(reader, skinned_count == (mesh.joint_count ? mesh.vertex_count : 0),
           "a skin lacks weights");
    if (!mesh.joint_count) {
        mesh.skinning = NULL;
        mesh.joints = NULL;
    } else if (is_well(reader)) {
        check_skin(reader, &mesh);
    }
    LIST_PUSH(reader->meshes, mesh);
}

static void read_node(ImportReader *reader) {
    Bone bone = {.name = take_text(reader)};
    bone.parent = take_number(reader);
    take(reader, &bone.rest, sizeof bone.rest);
    ModelNode node = {0};
    node.meshes = take_list(reader, sizeof(int), &node.mesh_count);
    const char *properties = take_text(reader);
    node.properties = properties[0] ? properties : NULL;

    expect_numbers(reader, bone.rest.translation.raw, 3);
    expect_numbers(reader, bone.rest.scale.raw, 3);
    expect_unit(reader, glms_quat_norm(bone.rest.rotation));
    if (reader->bones.count)
        expect_index(reader, bone.parent, reader->bones.count);
    else
        expect(reader, bone.parent == RIG_NO_BONE, "it has no root");
    int depth = is_well(reader) && reader->bones.count ? reader->depths.items[bone.parent] + 1 : 0;
    expect(reader, depth <= IMPORT_REPLY_MOST_DEPTH, "its nodes are nested too deep");
    LIST_PUSH(reader->depths, depth);
    LIST_PUSH(reader->bones, bone);
    LIST_PUSH(reader->nodes, node);
}

static Keyframes take_keys(ImportReader *reader, float duration_s, bool are_rotations) {
    Keyframes keys = {0};
    int value_count;
    keys.times_s = take_list(reader, sizeof(float), &keys.count);
    keys.values = take_list(reader, sizeof(vec4s), &value_count);
    expect(reader, value_count == keys.count, "a key lacks its value");
    for (int i = 0; i < keys.count && is_well(reader); i++) {
        float time_s = keys.times_s[i];
        expect(reader, (i ? time_s > keys.times_s[i - 1] : time_s >= 0) && time_s <= duration_s,
               "a clip's keys are out of order");
        expect_numbers(reader, keys.values[i].raw, 4);
        if (are_rotations)
            expect_unit(reader, glms_vec4_norm(keys.values[i]));
    }
    return keys;
}

static void read_clip(ImportReader *reader) {
    enum { LEAST_CHANNEL_SIZE = 7 * sizeof(int32_t) };
    Clip clip = {.name = take_text(reader)};
    take(reader, &clip.duration_s, sizeof clip.duration_s);
    expect_numbers(reader, &clip.duration_s, 1);
    expect(reader, clip.duration_s >= 0, "a clip ends before it starts");
    clip.channel_count = take_number(reader);
    if (!has_left(reader, clip.channel_count, LEAST_CHANNEL_SIZE))
        return;
    Channel *channels =
        arena_alloc(&reader->file->arena, (size_t)clip.channel_count, sizeof *channels);
    for (int i = 0; i < clip.channel_count && is_well(reader); i++) {
        channels[i].bone = take_number(reader);
        expect_index(reader, channels[i].bone, reader->bones.count);
        channels[i].translation = take_keys(reader, clip.duration_s, false);
        channels[i].rotation = take_keys(reader, clip.duration_s, true);
        channels[i].scale = take_keys(reader, clip.duration_s, false);
    }
    clip.channels = channels;
    LIST_PUSH(reader->clips, clip);
}

// Nodes and meshes refer to each other, and may come in either order.
static void check_shown_meshes(ImportReader *reader) {
    LIST_EACH (mesh, reader->meshes) {
        for (int i = 0; i < mesh->joint_count; i++)
            expect_index(reader, mesh->joints[i].bone, reader->bones.count);
    }
    LIST_EACH (node, reader->nodes) {
        for (int i = 0; i < node->mesh_count && is_well(reader); i++) {
            expect_index(reader, node->meshes[i], reader->meshes.count);
            if (is_well(reader))
                reader->triangles += reader->meshes.items[node->meshes[i]].index_count / 3;
        }
    }
    expect(reader, reader->triangles <= MODEL_MAX_TRIANGLES, "it has too many triangles");
}

#define KEPT(list)                                                                                 \
    arena_copy(&file->arena, (list).items, (size_t)(list).count, sizeof *(list).items)

static void hand_over(const ImportReader *reader, ModelFile *file) {
    file->rig = (Rig){.root = glms_mat4_identity(),
                      .bones = KEPT(reader->bones),
                      .bone_count = reader->bones.count,
                      .clips = KEPT(reader->clips),
                      .clip_count = reader->clips.count};
    file->nodes = KEPT(reader->nodes);
    file->meshes = KEPT(reader->meshes);
    file->mesh_count = reader->meshes.count;
    file->images = KEPT(reader->images);
    file->image_count = reader->images.count;
}

static void read_records(ImportReader *reader) {
    static void (*const READERS[IMPORT_REPLY_TAG_COUNT])(ImportReader *) = {
        [IMPORT_REPLY_REFUSAL] = read_refusal, [IMPORT_REPLY_WARNING] = read_warning,
        [IMPORT_REPLY_SOURCE] = read_source,   [IMPORT_REPLY_SIZE] = read_size,
        [IMPORT_REPLY_IMAGE] = read_image,     [IMPORT_REPLY_MESH] = read_mesh,
        [IMPORT_REPLY_NODE] = read_node,       [IMPORT_REPLY_CLIP] = read_clip};
    if (take_number(reader) != IMPORT_REPLY_VERSION && is_well(reader)) {
        reader->state = IMPORT_REPLY_REFUSED;
        error_set(reader->error, "%s: korokoro-import is from another version: build it again",
                  reader->file->path);
    }
    for (int tag; (tag = take_number(reader)) != IMPORT_REPLY_END;) {
        if (expect(reader, tag > 0 && tag < IMPORT_REPLY_TAG_COUNT, "it confused its reader"))
            READERS[tag](reader);
    }
    check_shown_meshes(reader);
}

ImportReplyState import_reply_unpack(const void *bytes, size_t size, ModelFile *file,
                                     Error *error) {
    ImportReader reader = {
        .next = bytes, .end = (const uint8_t *)bytes + size, .file = file, .error = error};
    LIST_PUSH(reader.sources, file->path);
    read_records(&reader);
    file->sources = KEPT(reader.sources);
    file->source_count = reader.sources.count;
    if (is_well(&reader))
        hand_over(&reader, file);
    LIST_FREE(reader.sources);
    LIST_FREE(reader.images);
    LIST_FREE(reader.meshes);
    LIST_FREE(reader.bones);
    LIST_FREE(reader.nodes);
    LIST_FREE(reader.depths);
    LIST_FREE(reader.clips);
    return reader.state;
}
