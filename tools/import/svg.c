#include "svg.h"

#include "format.h"
#include "reply.h"
#include "svg/renderer.h"

#include <math.h>
#include <string.h>

enum { LONGEST_SIDE = 1024, HEAD_SIZE = 4096 };

bool svg_is_one(FileData data) {
    FileData head = {data.bytes, data.size < HEAD_SIZE ? data.size : HEAD_SIZE};
    return !memchr(head.bytes, '\0', head.size) && format_has_word(head, "<svg") &&
           !format_has_word(head, "<html");
}

static bool refuse(const char *name, const Error *reason, Error *why) {
    return error_set(why, "%s cannot be read as SVG (%.500s): save it again", name, reason->text);
}

bool svg_read(FileData data, const char *name, bool wants_pixels, Image *image, Error *why) {
    void *svg;
    double width = 0, height = 0;
    Error reason;
    if (!svg_renderer_open(data, &svg, &width, &height, &reason))
        return refuse(name, &reason, why);
    if (!(width > 0 && height > 0 && isfinite(width + height)))
        return error_set(why, "%s is an SVG with no size: give it a viewBox", name);
    // Only its shape counts, as it has no pixels of its own.
    double scale = LONGEST_SIDE / fmax(width, height);
    *image = (Image){(int)fmax(1, round(width * scale)), (int)fmax(1, round(height * scale)), NULL};
    if (wants_pixels) {
        image->rgba = memory_zeroed((size_t)image->width * (size_t)image->height, 4);
        if (!svg_renderer_draw(svg, image, &reason))
            return refuse(name, &reason, why);
        if (format_has_word(data, "<image") && !format_has_word(data, "data:image"))
            reply_warning("%s links to another picture, which is left out: embed that in it", name);
    }
    svg_renderer_close(svg);
    return true;
}
