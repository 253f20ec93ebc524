#include "imported.h"

#include "files.h"
#include "reply.h"
#include "served.h"
#include "unshown.h"

#include <assimp/cimport.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <stdio.h>
#include <string.h>

static _Noreturn void refuse_as_assimp_did(const ModelFormat *format) {
    const char *cause = aiGetErrorString();
    if (served_first_lack() && format->family != FORMAT_OBJ)
        reply_refuse("%s", served_first_lack());
    if (strstr(cause, "bad_alloc"))
        reply_refuse("reading it takes too much memory: simplify it, and export it as glTF");
    if (strstr(cause, "old format version"))
        reply_refuse("FBX from before 2011 cannot be read: export it as a later FBX, or as glTF");
    reply_refuse("it cannot be read as %s, and may be cut short or misnamed (%.*s): export it "
                 "again, as glTF if you can",
                 format->name, (int)fmin(strcspn(cause, "\n"), 200), cause);
}

static bool lacks_a_material;

// Its log is the only sign of some of what it passes over.
static void hear_assimp(const char *message, char *context) {
    (void)context;
    lacks_a_material |= strstr(message, "failed to locate material") != NULL;
    static const char *const LOSSES[][2] = {
        {"Unknown data object in frame", "what its frames hold that is neither a mesh nor a frame"},
        {"Skipping TCB", "the curves of its clips"},

        {"Unable to find geometry", "geometry that it names and lacks"},
        {"Unable to resolve reference to instanced node", "geometry that it names and lacks"},
        {"ignoring unrecognized geometry", "geometry that is no mesh"},
    };
    for (int i = 0; i < COUNT_OF(LOSSES); i++) {
        if (strstr(message, LOSSES[i][0]))
            unshown_add(LOSSES[i][1]);
    }
}

static const struct aiScene *import(const char *name, FileData data) {
    struct aiPropertyStore *settings = aiCreatePropertyStore();
    aiSetImportPropertyInteger(settings, AI_CONFIG_IMPORT_FBX_PRESERVE_PIVOTS, false);
    aiSetImportPropertyInteger(settings, AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
    // assimp keeps a pointer to it.
    static struct aiFileIO files;
    files = served_files(name, data);
    aiAttachLogStream(&(struct aiLogStream){.callback = hear_assimp});
    // Its other steps merge away markers or mix up weights.
    return aiImportFileExWithProperties(name, aiProcess_Triangulate, &files, settings);
}

void scene_send(const char *path, const ModelFormat *format, FileData data) {
    static ImportedScene scene;
    scene.family = format->family;
    scene.from_blender =
        format_has_word((FileData){data.bytes, (size_t)fmin((double)data.size, 1024)}, "Blender");
    // With no folder in the name, assimp asks for further files just as the model names them.
    Path name = paths_format("%s.%.*s", paths_stem(path).text,
                             (int)strcspn(format->endings + 1, " "), format->endings + 1);
    for (char *slash = name.text; (slash = strchr(slash, '\\'));)
        *slash = '_';
    scene.source = import(name.text, data);
    if (!scene.source || !scene.source->mRootNode)
        refuse_as_assimp_did(format);
    if (served_first_lack() && scene.family == FORMAT_OBJ)
        reply_warning("%s; its colours are in there", served_first_lack());
    else if (lacks_a_material && format_has_word(data, "mtllib"))
        reply_warning("it uses a material that its .mtl file lacks: export them again together");
    nodes_send(&scene);
    if (!scene.triangles)
        reply_refuse("it has no faces, so it is cut short, misnamed, or only points and lines: "
                     "export it as a mesh");
    meshes_send(&scene);
    clips_send(&scene);
}
