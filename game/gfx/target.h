// Where the 3D picture is drawn. In software that is the window itself, since any extra pass costs
// milliseconds there. On a graphics card it is a multisampled buffer, which also keeps its pixels
// while the window is hidden.
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    bool smooth;
    int width, height;
    unsigned framebuffers[2];  // multisampled, resolved
    unsigned renderbuffers[3]; // multisampled colour and depth, resolved colour
} RenderTarget;

bool target_is_software(void);
const char *target_renderer_name(void);

// Start one as `Target target = {.smooth = ...};`.
void target_begin(RenderTarget *target, int width, int height);

// Puts the picture in the window, ready for a HUD.
void target_finish(const RenderTarget *target);

// Of the window's own pixel, counted from the bottom left: 0 at the near plane, 1 at the far.
float target_depth_at(int x, int y);

void target_destroy(RenderTarget *target);
