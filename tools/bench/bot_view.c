#include "bot_view.h"

#include "gfx/gpu.h"
#include "gfx/offscreen.h"

bool bot_view_open(BotView *view, const char *level, bool smooth, Error *error) {
    *view = (BotView){.target = {.smooth = smooth}};
    return session_open(&view->session, &(RoundOptions){.level = level, .seed = 1, .bot = true},
                        error) &&
           (view->screens = screens_create(view->session.round.level, smooth, error));
}

void bot_view_close(BotView *view) {
    Error ignored; // it writes no file
    screens_destroy(view->screens);
    target_destroy(&view->target);
    session_close(&view->session, &ignored);
}

bool bot_view_advance(BotView *view, double seconds) {
    for (long tick = lround(seconds * SIM_TICK_HZ); tick > 0; tick--)
        session_advance(&view->session, 1.0 / SIM_TICK_HZ);
    return view->session.phase != PHASE_RESULT;
}

void bot_view_draw(BotView *view, float detail, BotPicture *picture) {
    target_begin(&view->target, BOT_VIEW_WIDTH, BOT_VIEW_HEIGHT);
    screens_set_fleeting(view->screens, true);
    screens_draw_world(view->screens, &view->session, &view->target, detail);
    target_finish(&view->target);
    offscreen_read(0, BOT_VIEW_WIDTH, BOT_VIEW_HEIGHT, **picture->rgba);
    gpu_read_depths((Viewport){0, 0, BOT_VIEW_WIDTH, BOT_VIEW_HEIGHT}, *picture->depths);
}
