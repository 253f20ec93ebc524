#include "scene.h"

#include "files.h"
#include "gltf.h"

#include <assimp/cimport.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <string.h>

static _Noreturn void refuse_as_assimp_did(const ModelFormat *format) {
    const char *cause = aiGetErrorString();
    if (files_first_lack() && format->family != FORMAT_OBJ)
        reply_refuse("%s", files_first_lack());
    if (strstr(cause, "bad_alloc"))
        reply_refuse("reading it takes too much memory, so it is damaged or too large: export it "
                     "again");
    if (strstr(cause, "No suitable reader"))
        reply_refuse("it is not a model that can be read: export it as glTF, OBJ, FBX or STL");
    reply_refuse("it is damaged, cut short or misnamed (%.*s): export it again",
                 (int)fmin(strcspn(cause, "\n"), 200), cause);
}

static const struct aiScene *import(const char *name, FileData data) {
    struct aiPropertyStore *settings = aiCreatePropertyStore();
    aiSetImportPropertyInteger(settings, AI_CONFIG_IMPORT_FBX_PRESERVE_PIVOTS, false);
    aiSetImportPropertyInteger(settings, AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
    // assimp keeps a pointer to it.
    static struct aiFileIO files;
    files = files_for_assimp(name, data);
    // Its other steps merge away markers or mix up weights.
    return aiImportFileExWithProperties(name, aiProcess_Triangulate, &files, settings);
}

void scene_send(const char *path, const char *level_folder) {
    static ImportedScene scene;
    FileData data = files_read_first(path, level_folder);
    scene.format = format_recognise(path, &data);
    if (scene.format.family == FORMAT_GLTF)
        scene.gltf = gltf_prepare(&data);

    // With no folder in the name, assimp asks for further files just as the model names them.
    Path name = paths_format("%s.%s", paths_stem(path).text, scene.format.ending);
    for (char *slash = name.text; (slash = strchr(slash, '\\'));)
        *slash = '_';
    scene.source = import(name.text, data);
    if (!scene.source || !scene.source->mRootNode)
        refuse_as_assimp_did(&scene.format);
    if (files_first_lack() && scene.format.family == FORMAT_OBJ)
        reply_warning("%s; its colours are in there", files_first_lack());

    nodes_send(&scene);
    // A level may be nothing but markers.
    if (!scene.triangles && !scene.gltf)
        reply_refuse("it has no faces, so it is cut short, misnamed, or only points and lines: "
                     "export it again");
    meshes_send(&scene);
    clips_send(&scene);
}
