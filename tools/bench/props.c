// The game's start with --props on a folder of 100 models in seven formats: the second time,
// against the first.
#include "benchmarks.h"
#include "child.h"
#include "core/file.h"
#include "physics/vector.h"
#include "platform/disk.h"
#include "platform/libc.h"
#include "play.h"

#include <assimp/cexport.h>
#include <assimp/cimport.h>
#include <assimp/postprocess.h>
#include <png.h>

enum { MODEL_COUNT = 100 };

// assimp's name for each, and its ending.
static const char *const FORMATS[][2] = {{"glb2", "glb"},  {"obj", "obj"},  {"stlb", "stl"},
                                         {"fbxa", "fbx"},  {"plyb", "ply"}, {"collada", "dae"},
                                         {"gltf2", "gltf"}};
// A model of n rings has 4n² triangles: from 400 to 102,400. Eleven and seven share no factor, so
// every format has every size.
static const int RINGS[] = {10, 14, 20, 20, 28, 28, 40, 40, 56, 80, 160};
static const int PICTURE_SIDES[] = {512, 1024, 2048};

static bool write_picture(const char *path, int side) {
    uint8_t *pixels = memory_zeroed((size_t)side * (size_t)side, 3);
    for (size_t i = 0; i < (size_t)side * (size_t)side * 3; i++)
        pixels[i] = (uint8_t)((i / 3 % (size_t)side * (i % 3 + 1)) ^ (i / 3 / (size_t)side));
    png_image png = {.version = PNG_IMAGE_VERSION,
                     .width = (unsigned)side,
                     .height = (unsigned)side,
                     .format = PNG_FORMAT_RGB,
                     .flags = PNG_IMAGE_FLAG_FAST};
    bool ok = png_image_write_to_file(&png, path, false, pixels, 0, NULL);
    free(pixels);
    return ok;
}

// A lumpy ball with a picture.
static void write_source(FILE *obj, int number) {
    int rings = RINGS[number % COUNT_OF(RINGS)], around = 2 * rings;
    fprintf(obj, "mtllib source.mtl\nusemtl m%d\n",
            PICTURE_SIDES[number % COUNT_OF(PICTURE_SIDES)]);
    for (int ring = 0; ring <= rings; ring++) {
        for (int step = 0; step <= around; step++) {
            float down = (float)ring / (float)rings, round = (float)step / (float)around,
                  across = sinf(GLM_PIf * down);
            vec3s out = v3_along(v3(0, cosf(GLM_PIf * down), 0),
                                 heading_forward(2 * GLM_PIf * round), across);
            vec3s at = glms_vec3_scale(
                out,
                1 + 0.2f * across * sinf(2 * GLM_PIf * round * (float)(2 + number % 5) + 9 * down));
            fprintf(obj, "v %f %f %f\nvn %f %f %f\nvt %f %f\n", at.x, at.y, at.z, out.x, out.y,
                    out.z, round, down);
        }
    }
    for (int quad = 0; quad < rings * around; quad++) {
        int first = 1 + quad + quad / around;
        const int corners[] = {first, first + around + 1, first + around + 2, first + 1};
        fputc('f', obj);
        for (int i = 0; i < COUNT_OF(corners); i++)
            fprintf(obj, " %d/%d/%d", corners[i], corners[i], corners[i]);
        fputc('\n', obj);
    }
}

static bool write_model(const char *scratch, const char *folder, int number, Error *error) {
    Path source = paths_join(scratch, "source.obj");
    FILE *obj = file_create(source.text, error);
    if (!obj)
        return false;
    write_source(obj, number);
    if (!file_finish(obj, source.text, error))
        return false;
    const char *const *format = FORMATS[number % COUNT_OF(FORMATS)];
    Path path = paths_format("%s/model-%d.%s", folder, number, format[1]);
    const struct aiScene *scene =
        aiImportFile(source.text, aiProcess_Triangulate | aiProcess_JoinIdenticalVertices);
    bool ok = scene && aiExportScene(scene, format[0], path.text, 0) == aiReturn_SUCCESS;
    aiReleaseImport(scene);
    return ok || error_set(error, "props: assimp could not write %s", path.text);
}

static bool write_folder(const char *scratch, const char *folder, Error *error) {
    Path materials = {""};
    bool ok = file_make_folder(folder, error);
    for (int i = 0; i < COUNT_OF(PICTURE_SIDES) && ok; i++) {
        int side = PICTURE_SIDES[i];
        materials = paths_format("%snewmtl m%d\nmap_Kd %d.png\n", materials.text, side, side);
        ok = write_picture(paths_format("%s/%d.png", folder, side).text, side) ||
             error_set(error, "props: cannot write in %s", folder);
    }
    ok = ok && file_write(paths_join(scratch, "source.mtl").text, materials.text,
                          strlen(materials.text), error);
    for (int number = 0; number < MODEL_COUNT && ok; number++)
        ok = write_model(scratch, folder, number, error);
    return ok;
}

// Each model leaves its reply, two hulls and its levels of detail.
static bool were_all_read(const char *scratch, Error *error) {
    FolderListing entries;
    disk_list(paths_join(scratch, "korokoro/models").text, &entries);
    int count = entries.count / 4;
    disk_list_free(&entries);
    return count == MODEL_COUNT ||
           error_set(error, "props: only %d models were read and kept", count);
}

bool props_measure(Results *results, Error *error) {
    Path scratch;
    if (!child_make_folder(&scratch, error))
        return false;
    Path folder = paths_join(scratch.text, "models"),
         usual_cache = paths_beside(paths_user_cache().text, ".");
    const char *const options[] = {"--props", folder.text, NULL};
    Play bare = {"room", (const char *[]){NULL}, .phones = 1, .seconds = 1},
         first = {"room", options, .phones = 1, .seconds = 1}, second = first;
    bool ok = write_folder(scratch.text, folder.text, error) && play_run(&bare, error);
    setenv("XDG_CACHE_HOME", scratch.text, true);
    ok = ok && play_run(&first, error) && were_all_read(scratch.text, error) &&
         play_run(&second, error);
    setenv("XDG_CACHE_HOME", usual_cache.text, true);
    disk_remove(scratch.text);
    if (!ok)
        return false;
    LIST_PUSH(*results, (Result){"props.start_again", "ms", second.start_ms, first.start_ms,
                                 "ours, the first time", .most_ours = 3000});
    LIST_PUSH(*results, (Result){"props.start_vs_none", "ms", second.start_ms, bare.start_ms,
                                 .against = "ours, with no models"});
    return true;
}
