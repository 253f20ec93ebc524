#include "level/blender/paint.h"

#include "core/log.h"

// Blender's new material is this light a grey.
enum { DARKEST_BARE = 225 };

static const Color PALE[] = {
    {236, 214, 172, 255}, {217, 238, 230, 255}, {248, 213, 196, 255}, {213, 198, 238, 255}};
static const Color BRIGHT[] = {{238, 66, 56, 255},  {47, 114, 224, 255}, {255, 149, 36, 255},
                               {143, 88, 210, 255}, {29, 179, 173, 255}, {255, 133, 184, 255},
                               {255, 221, 56, 255}};

static bool is_bare(const ModelFile *file) {
    for (const ModelMesh *mesh = file->meshes; mesh < file->meshes + file->mesh_count; mesh++) {
        for (int i = 0; i < mesh->vertex_count; i++) {
            Color color = mesh->vertices[i].color;
            if ((color.r < DARKEST_BARE && color.r != MODEL_BARE_GREY) || color.g != color.r ||
                color.b != color.r)
                return false;
        }
    }
    return file->mesh_count > 0 && file->image_count == 0;
}

static void paint(LevelScene *scene, ModelMesh *mesh, Color color) {
    ModelVertex *vertices =
        arena_copy(&scene->arena, mesh->vertices, (size_t)mesh->vertex_count, sizeof *vertices);
    for (int i = 0; i < mesh->vertex_count; i++)
        vertices[i].color = color;
    mesh->vertices = vertices;
}

void scene_paint_if_bare(LevelScene *scene) {
    ModelFile *file = &scene->file;
    if (!is_bare(file))
        return;
    ModelMesh *meshes =
        arena_copy(&scene->arena, file->meshes, (size_t)file->mesh_count, sizeof *meshes);
    int pale = 0, bright = 0;
    SCENE_EACH (object, scene) {
        const ModelNode *node = &file->nodes[object - scene->objects];
        for (int i = 0; i < node->mesh_count && object->piece != SCENE_NO_PIECE; i++) {
            int mesh = node->meshes[i];
            if (meshes[mesh].vertices == file->meshes[mesh].vertices)
                paint(scene, &meshes[mesh],
                      object->role == ROLE_SCENERY ? PALE[pale++ % COUNT_OF(PALE)]
                                                   : BRIGHT[bright++ % COUNT_OF(BRIGHT)]);
        }
    }
    file->meshes = meshes;
    if (!scene->has_properties)
        log_line("note: %s: chose colours, as no material has one", scene->level->path);
}
