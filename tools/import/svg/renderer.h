// What draws an SVG picture: librsvg, or on Windows the smaller NanoSVG.
#pragma once

#include "core/file.h"
#include "level/model/image.h"

// Each failure gives a reason with no place. A size is 0 where the picture has none.
bool svg_renderer_open(FileData data, void **svg, double *width, double *height, Error *reason);

// Fills the image's pixels, which the caller has made.
bool svg_renderer_draw(void *svg, Image *image, Error *reason);

void svg_renderer_close(void *svg);
