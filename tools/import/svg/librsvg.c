#include "svg/renderer.h"

#include <librsvg/rsvg.h>
#include <string.h>

static bool explain(const GError *fault, Error *reason) {
    return error_set(reason, "%.*s", (int)strcspn(fault->message, "\n"), fault->message);
}

bool svg_renderer_open(FileData data, void **svg, double *width, double *height, Error *reason) {
    // With no address of its own, it can load no other file.
    GError *fault = NULL;
    *svg = rsvg_handle_new_from_data((const guint8 *)data.bytes, data.size, &fault);
    if (!*svg)
        return explain(fault, reason);
    if (!rsvg_handle_get_intrinsic_size_in_pixels(*svg, width, height)) {
        gboolean has_box = FALSE;
        RsvgRectangle box = {0};
        rsvg_handle_get_intrinsic_dimensions(*svg, NULL, NULL, NULL, NULL, &has_box, &box);
        *width = box.width;
        *height = box.height;
    }
    return true;
}

bool svg_renderer_draw(void *svg, Image *image, Error *reason) {
    size_t count = (size_t)image->width * (size_t)image->height;
    uint32_t *pixels = (uint32_t *)image->rgba;
    GError *fault = NULL;
    cairo_surface_t *surface =
        cairo_image_surface_create_for_data((unsigned char *)pixels, CAIRO_FORMAT_ARGB32,
                                            image->width, image->height, 4 * image->width);
    cairo_t *canvas = cairo_create(surface);
    bool drawn = rsvg_handle_render_document(
        svg, canvas, &(RsvgRectangle){0, 0, image->width, image->height}, &fault);
    cairo_destroy(canvas);
    cairo_surface_destroy(surface);
    // cairo's pixels are premultiplied, with alpha in the top byte.
    for (uint32_t *pixel = pixels; pixel < pixels + count; pixel++) {
        uint8_t rgba[4] = {[3] = (uint8_t)(*pixel >> 24)};
        for (int channel = 0; channel < 3 && rgba[3]; channel++)
            rgba[channel] = (uint8_t)((*pixel >> (16 - 8 * channel) & 255) * 255 / rgba[3]);
        memcpy(pixel, rgba, sizeof rgba);
    }
    return drawn || explain(fault, reason);
}

void svg_renderer_close(void *svg) {
    g_object_unref(svg);
}
