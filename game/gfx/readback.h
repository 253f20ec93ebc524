// Reads parts of the picture back for the phones. Each is scaled where it was drawn, so only the
// phones' own pixels cross to the processor, and nothing waits for them.
#pragma once

#include "gfx/target.h"
#include "gfx/view.h"

// A part of the window, and where it goes in the picture that is read.
typedef struct {
    Viewport from, to;
} ReadbackCut;

// Starts zeroed.
typedef struct {
    unsigned framebuffers[2], renderbuffers[2]; // which take turns as a cut is halved
    int sizes[2][2];
    unsigned buffer;
    size_t room;
    void *fence;       // NULL unless a read is under way
    int width, height; // of that
    int64_t bytes;     // that have been read in all
} Readback;

// After target_finish. The cuts fill `width` by `height` pixels, or less: RGBA, bottom row first.
// This waits for the drawing, so it is for software.
void readback_now(Readback *readback, const RenderTarget *target, const ReadbackCut *cuts,
                  int count, int width, int height, uint8_t *pixels);
// The same with no wait, and while no other read is under way.
void readback_start(Readback *readback, const RenderTarget *target, const ReadbackCut *cuts,
                    int count, int width, int height);
// Whether the read that is under way has ended, after a wait of at most that long.
bool readback_is_ready(const Readback *readback, double wait_s);
// Once it is ready.
void readback_finish(Readback *readback, uint8_t *pixels);
void readback_destroy(Readback *readback);
