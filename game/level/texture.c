#include "level/texture.h"

#include "base/file.h"
#include "base/log.h"
#include "base/paths.h"

#include <stb_image.h>
#include <string.h>

static bool is_inside(const char *real_file, Path folder) {
    Path real_folder;
    if (!realpath(folder.text, real_folder.text))
        return false;
    size_t length = strlen(real_folder.text);
    return strncmp(real_file, real_folder.text, length) == 0 &&
           (real_file[length] == '/' || length == 1);
}

// A level from a stranger must not be able to stream any picture on the disk to phones.
static bool locate(Node name, const char *typed, Path *real) {
    Path relative = paths_format("%s", typed);
    for (char *slash = relative.text; (slash = strchr(slash, '\\'));)
        *slash = '/';
    Path found = paths_beside(name.document->path, relative.text);
    if (!file_is_regular(found.text))
        found = paths_format("%s/%s", paths_shared("assets/textures").text, relative.text);
    if (!file_is_regular(found.text) || !realpath(found.text, real->text)) {
        node_warn(name, "no picture \"%s\": put it beside this file; using the plain colour",
                  typed);
        return false;
    }
    return is_inside(real->text, paths_beside(name.document->path, ".")) ||
           is_inside(real->text, paths_shared("assets")) ||
           node_fail(name, "\"%s\" is outside this file's folder: copy it in", typed);
}

int texture_read(Node name, Arena *arena, TextureList *paths) {
    const char *typed = node_text(name, NULL);
    Path real;
    if (!typed || !locate(name, typed, &real))
        return TEXTURE_NONE;
    for (int i = 0; i < paths->count; i++) {
        if (paths->items[i].path && strcmp(paths->items[i].path, real.text) == 0)
            return i;
    }
    int width = 0, height = 0, channels;
    if (!stbi_info(real.text, &width, &height, &channels))
        node_fail(name, "\"%s\" is not a picture that can be read: save it as PNG or JPEG", typed);
    if (width > TEXTURE_MAX_SIDE || height > TEXTURE_MAX_SIDE)
        node_fail(name, "\"%s\" is %dx%d, over the limit of %d a side: scale it down", typed, width,
                  height, TEXTURE_MAX_SIDE);
    LIST_PUSH(*paths, (Texture){.path = arena_text(arena, real.text)});
    return paths->count - 1;
}

uint8_t *texture_decode(const char *path, int *width, int *height) {
    int channels;
    uint8_t *pixels = stbi_load(path, width, height, &channels, 4);
    if (!pixels)
        log_warning("%s: the picture is damaged (%s): save it again; using the plain colour", path,
                    stbi_failure_reason());
    return pixels;
}

void texture_free(uint8_t *pixels) {
    stbi_image_free(pixels);
}
