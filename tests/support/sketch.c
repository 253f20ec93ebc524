#include "sketch.h"

#include "core/memory.h"
#include "physics/vector.h"
#include "scratch.h"
#include "testing.h"

#include <png.h>

Path sketch_write(const char *name, const char *const *rows) {
    static const char MARKS[] = "#.r _";
    static const Color COLORS[] = {
        {255, 255, 255, 255}, {0, 0, 0, 255}, {220, 30, 30, 255}, {255, 255, 255, 0}, {0, 0, 0, 0}};
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = (png_uint_32)strlen(rows[0]),
                       .format = PNG_FORMAT_RGBA};
    LIST(Color) pixels = {0};
    for (; rows[image.height]; image.height++) {
        for (const char *mark = rows[image.height]; *mark; mark++)
            LIST_PUSH(pixels, COLORS[strchr(MARKS, *mark) - MARKS]);
    }
    Path path = scratch_write_text(name, "");
    assert_true(png_image_write_to_file(&image, path.text, 0, pixels.items, 0, NULL));
    LIST_FREE(pixels);
    return path;
}
