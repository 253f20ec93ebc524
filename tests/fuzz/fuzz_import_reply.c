// What korokoro-import sends back, as if a model had taken that process over.
#include "fuzz.h"
#include "level/model/import_reply.h"

#include <string.h>

// Follows every index, for the sanitizers to judge.
static void walk_mesh(const ModelFile *file, const ModelMesh *mesh) {
    for (int i = 0; i < mesh->index_count; i++) {
        MUST(mesh->indices[i] < (uint32_t)mesh->vertex_count);
        MUST(isfinite(glms_vec3_norm(mesh->vertices[mesh->indices[i]].position)));
        for (int slot = 0; mesh->skinning && slot < RIG_MOST_WEIGHTS; slot++)
            MUST(mesh->skinning[mesh->indices[i]].joints[slot] < mesh->joint_count);
    }
    for (int i = 0; i < mesh->joint_count; i++)
        MUST(mesh->joints[i].bone >= 0 && mesh->joints[i].bone < file->rig.bone_count);
    MUST(mesh->image >= MODEL_NO_IMAGE && mesh->image < file->image_count);
    MUST(mesh->image == MODEL_NO_IMAGE || file->images[mesh->image].rgba);
}

static void walk(const ModelFile *file) {
    for (int node = 0; node < file->rig.bone_count; node++) {
        int parent = file->rig.bones[node].parent;
        MUST(node ? parent >= 0 && parent < node : parent == RIG_NO_BONE);
        MUST(!strpbrk(file->rig.bones[node].name, "\n\x1b"));
        for (int i = 0; i < file->nodes[node].mesh_count; i++)
            MUST(file->nodes[node].meshes[i] >= 0 &&
                 file->nodes[node].meshes[i] < file->mesh_count);
    }
    for (int i = 0; i < file->mesh_count; i++)
        walk_mesh(file, &file->meshes[i]);
    for (const Clip *clip = file->rig.clips; clip < file->rig.clips + file->rig.clip_count;
         clip++) {
        for (int i = 0; i < clip->channel_count; i++) {
            Keyframes keys = clip->channels[i].rotation;
            MUST(clip->channels[i].bone >= 0 && clip->channels[i].bone < file->rig.bone_count);
            MUST(!keys.count || keys.times_s[keys.count - 1] <= clip->duration_s);
        }
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    ModelFile file = {.path = "fuzz.glb"};
    Error error = {""};
    ImportReplyState state = import_reply_unpack(bytes, size, &file, &error);
    MUST(state != IMPORT_REPLY_REFUSED || strstr(error.text, "fuzz.glb: "));
    MUST(file.source_count >= 1);
    if (state == IMPORT_REPLY_WHOLE)
        walk(&file);
    model_file_close(&file);
    return 0;
}
