#include "level/model/model_file.h"

#include "core/hash.h"
#include "level/model/formats.h"
#include "level/model/importer.h"
#include "platform/libc.h"

#include <string.h>

bool model_file_is_named(const char *path) {
    return formats_find(path) != NULL;
}

static uint64_t hash_text(uint64_t hash, const char *text) {
    return text ? hash_bytes(hash, text, strlen(text) + 1) : hash;
}

#define HASH_FIELD(field) (hash = hash_bytes(hash, &(field), sizeof(field)))

static uint64_t hash_mesh(uint64_t hash, const ModelMesh *mesh) {
    // By corner, since colours and pictures decide which vertices are shared.
    for (int i = 0; i < mesh->index_count; i++) {
        HASH_FIELD(mesh->vertices[mesh->indices[i]].position);
        if (mesh->skinning)
            HASH_FIELD(mesh->skinning[mesh->indices[i]]);
    }
    for (int i = 0; i < mesh->joint_count; i++) {
        HASH_FIELD(mesh->joints[i].bone);
        HASH_FIELD(mesh->joints[i].inverse_bind);
    }
    return HASH_FIELD(mesh->index_count);
}

static uint64_t fingerprint(const ModelFile *file) {
    uint64_t hash = HASH_START;
    for (int i = 0; i < file->rig.bone_count; i++) {
        const Bone *bone = &file->rig.bones[i];
        const ModelNode *node = &file->nodes[i];
        HASH_FIELD(bone->parent);
        HASH_FIELD(bone->rest.rotation);
        HASH_FIELD(bone->rest.translation);
        HASH_FIELD(bone->rest.scale);
        hash = hash_text(hash_text(hash, bone->name), node->properties);
        hash = hash_bytes(hash, node->meshes, (size_t)node->mesh_count * sizeof *node->meshes);
    }
    for (int i = 0; i < file->mesh_count; i++)
        hash = hash_mesh(hash, &file->meshes[i]);
    return hash;
}

static bool finish_opening(ModelFile *file, Error *error) {
    file->fingerprint = fingerprint(file);
    return file->rig.bone_count > 0 ||
           error_set(error, "%s: it holds nothing: export it again", file->path);
}

bool model_file_open(ModelFile *file, const char *path, const char *level_folder, Error *error) {
    return importer_read(file, path, level_folder ? "--level-folder" : NULL, level_folder, error) &&
           finish_opening(file, error);
}

bool model_file_open_cached(ModelFile *file, const char *path, int picture_side, Error *error) {
    return importer_read_cached(file, path, "--pictures", paths_format("%d", picture_side).text,
                                error) &&
           finish_opening(file, error);
}

void model_file_close(ModelFile *file) {
    arena_destroy(&file->arena);
    *file = (ModelFile){0};
}
