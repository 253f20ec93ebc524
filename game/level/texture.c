#include "level/texture.h"

#include "core/log.h"
#include "level/model/folders.h"

#include <png.h>
#include <string.h>

bool texture_locate(Node name, const char *typed, Path *real) {
    Folders folders = {0};
    folders_allow(&folders, paths_beside(name.document->path, ".").text);
    FoldersAnswer answer = folders_find(&folders, typed, real);
    if (answer == FOLDERS_OUTSIDE)
        node_fail(name, "\"%s\" is outside this file's folder: copy it in", typed);
    return answer == FOLDERS_FOUND;
}

int texture_read(Node name, Arena *arena, TextureList *paths) {
    const char *typed = node_text(name, NULL);
    Path real;
    if (!typed)
        return TEXTURE_NONE;
    if (!texture_locate(name, typed, &real)) {
        if (node_ok(name))
            node_warn(name, "no picture \"%s\": put it beside this file; using the plain colour",
                      typed);
        return TEXTURE_NONE;
    }
    for (int i = 0; i < paths->count; i++) {
        if (paths->items[i].path && strcmp(paths->items[i].path, real.text) == 0)
            return i;
    }
    Error error;
    if (!folders_is_shipped(real.text) && !image_check(real.text, &error))
        node_fail(name, "%s", error.text);
    LIST_PUSH(*paths, (Texture){.path = arena_text(arena, real.text)});
    return paths->count - 1;
}

int texture_live(TextureList *textures) {
    for (int i = 0; i < textures->count; i++) {
        if (textures->items[i].is_live)
            return i;
    }
    LIST_PUSH(*textures, (Texture){.is_live = true});
    return textures->count - 1;
}

uint8_t *texture_decode_own(const char *path, int *width, int *height) {
    png_image png = {.version = PNG_IMAGE_VERSION};
    uint8_t *pixels = NULL;
    if (png_image_begin_read_from_file(&png, path) && png.width <= IMAGE_MAX_SIDE &&
        png.height <= IMAGE_MAX_SIDE && !(png.format & PNG_FORMAT_FLAG_LINEAR)) {
        png.format = PNG_FORMAT_RGBA;
        *width = (int)png.width;
        *height = (int)png.height;
        pixels = memory_zeroed((size_t)png.width * png.height, 4);
        if (!png_image_finish_read(&png, NULL, pixels, 0, NULL)) {
            free(pixels);
            pixels = NULL;
        }
    }
    png_image_free(&png);
    return pixels;
}

uint8_t *texture_decode(const char *path, int *width, int *height) {
    uint8_t *pixels = folders_is_shipped(path) ? texture_decode_own(path, width, height) : NULL;
    if (pixels)
        return pixels;
    Arena arena = {0};
    Image image;
    Error error;
    if (image_load(path, IMAGE_MAX_SIDE, &arena, &image, &error)) {
        *width = image.width;
        *height = image.height;
        size_t size = (size_t)image.width * (size_t)image.height * 4;
        pixels = memcpy(memory_zeroed(size, 1), image.rgba, size);
    } else {
        log_warning("%s; using the plain colour", error.text);
    }
    arena_destroy(&arena);
    return pixels;
}

void texture_free(uint8_t *pixels) {
    free(pixels);
}
