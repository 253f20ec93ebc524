#include "level/model/image.h"

#include "level/model/importer.h"

#include <stdio.h>

bool image_load(const char *path, int longest_side, Arena *arena, Image *image, Error *error) {
    char side[16];
    snprintf(side, sizeof side, "%d",
             longest_side < IMAGE_MAX_SIDE ? longest_side : IMAGE_MAX_SIDE);
    ModelFile file = {0};
    bool loaded = importer_read(&file, path, "--picture", side, error);
    if (loaded && (file.image_count != 1 || !file.images[0].rgba ||
                   file.images[0].width > longest_side || file.images[0].height > longest_side))
        loaded = error_set(error, "%s: it is damaged: save it again", path);
    if (loaded) {
        *image = file.images[0];
        image->rgba = arena_copy(arena, image->rgba, (size_t)image->width * image->height, 4);
    }
    model_file_close(&file);
    return loaded;
}

bool image_check(const char *path, Error *error) {
    ModelFile file = {0};
    bool passed = importer_read(&file, path, "--measure", NULL, error);
    model_file_close(&file);
    return passed;
}
