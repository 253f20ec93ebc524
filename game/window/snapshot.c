#include "window/snapshot.h"

#include "base/file.h"
#include "base/memory.h"

#include <epoxy/gl.h>
#include <png.h>

bool snapshot_save(int width, int height, const char *path, Error *error) {
    FILE *file = file_create(path, error);
    if (!file)
        return false;
    uint8_t *pixels = memory_zeroed((size_t)width * (size_t)height, 3);
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
    glReadPixels(0, 0, width, height, GL_RGB, GL_UNSIGNED_BYTE, pixels);
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = (png_uint_32)width,
                       .height = (png_uint_32)height,
                       .format = PNG_FORMAT_RGB,
                       .flags = PNG_IMAGE_FLAG_FAST};
    // A negative stride says that the bottom row comes first.
    bool written = png_image_write_to_stdio(&image, file, false, pixels, -3 * width, NULL);
    free(pixels);
    return file_finish(file, path, error) &&
           (written || error_set(error, "%s: cannot write it: %s", path, image.message));
}
