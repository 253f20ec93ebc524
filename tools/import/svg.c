#include "svg.h"

#include "format.h"
#include "reply.h"

#include <librsvg/rsvg.h>
#include <math.h>
#include <string.h>

enum { LONGEST_SIDE = 1024, HEAD_SIZE = 4096 };

bool svg_is_one(FileData data) {
    FileData head = {data.bytes, data.size < HEAD_SIZE ? data.size : HEAD_SIZE};
    return !memchr(head.bytes, '\0', head.size) && format_has_word(head, "<svg") &&
           !format_has_word(head, "<html");
}

// Only its shape counts, as it has no pixels of its own.
static Image size_of(RsvgHandle *svg) {
    double width = 0, height = 0;
    if (!rsvg_handle_get_intrinsic_size_in_pixels(svg, &width, &height)) {
        gboolean has_box = FALSE;
        RsvgRectangle box = {0};
        rsvg_handle_get_intrinsic_dimensions(svg, NULL, NULL, NULL, NULL, &has_box, &box);
        width = box.width;
        height = box.height;
    }
    if (!(width > 0 && height > 0 && isfinite(width + height)))
        return (Image){0};
    double scale = LONGEST_SIDE / fmax(width, height);
    return (Image){(int)fmax(1, round(width * scale)), (int)fmax(1, round(height * scale)), NULL};
}

static bool draw(RsvgHandle *svg, Image *image, GError **fault) {
    size_t count = (size_t)image->width * (size_t)image->height;
    uint32_t *pixels = memory_zeroed(count, sizeof *pixels);
    cairo_surface_t *surface =
        cairo_image_surface_create_for_data((unsigned char *)pixels, CAIRO_FORMAT_ARGB32,
                                            image->width, image->height, 4 * image->width);
    cairo_t *canvas = cairo_create(surface);
    bool drawn = rsvg_handle_render_document(
        svg, canvas, &(RsvgRectangle){0, 0, image->width, image->height}, fault);
    cairo_destroy(canvas);
    cairo_surface_destroy(surface);
    // cairo's pixels are premultiplied, with alpha in the top byte.
    for (uint32_t *pixel = pixels; pixel < pixels + count; pixel++) {
        uint8_t rgba[4] = {[3] = (uint8_t)(*pixel >> 24)};
        for (int channel = 0; channel < 3 && rgba[3]; channel++)
            rgba[channel] = (uint8_t)((*pixel >> (16 - 8 * channel) & 255) * 255 / rgba[3]);
        memcpy(pixel, rgba, sizeof rgba);
    }
    image->rgba = (uint8_t *)pixels;
    return drawn;
}

bool svg_read(FileData data, const char *name, bool wants_pixels, Image *image, Error *why) {
    // With no address of its own, it can load no other file.
    GError *fault = NULL;
    RsvgHandle *svg = rsvg_handle_new_from_data((const guint8 *)data.bytes, data.size, &fault);
    if (svg)
        *image = size_of(svg);
    if (svg && !image->width)
        return error_set(why, "%s is an SVG with no size: give it a viewBox", name);
    if (!svg || (wants_pixels && !draw(svg, image, &fault)))
        return error_set(why, "%s cannot be read as SVG (%.*s): save it again", name,
                         (int)strcspn(fault->message, "\n"), fault->message);
    if (wants_pixels && format_has_word(data, "<image") && !format_has_word(data, "data:image"))
        reply_warning("%s links to another picture, which is left out: embed that in it", name);
    g_object_unref(svg);
    return true;
}
