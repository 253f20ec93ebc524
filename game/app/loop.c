#include "loop.h"

#include "base/clock.h"
#include "base/paths.h"
#include "window/snapshot.h"

static const double PAUSED_FRAME_S = 1.0 / 30;
static const double VSYNC_LEEWAY = 0.99; // where the display sets the pace, the timer must not

static void draw_world(Game *game) {
    int width, height;
    SDL_GL_GetDrawableSize(game->window.handle, &width, &height);
    target_begin(&game->target, SDL_max(width, 1), SDL_max(height, 1));
    screens_draw_world(game->screens, &game->session, &game->target);

    Seats *seats = &game->seats;
    if (!seats_want_picture(seats)) {
        target_finish(&game->target, NULL);
        return;
    }
    target_finish(&game->target,
                  host_begin_picture(seats->host, game->target.width, game->target.height).pixels);
    host_submit_picture(seats->host, seats->phones, seats->phone_count);
}

static bool save_frame_if_due(Game *game, Error *error) {
    const Settings *settings = &game->settings;
    if (!settings->frames || game->running_s < game->saved_frames * settings->frame_every_s - 1e-6)
        return true;
    Path path = paths_format("%s/%07d.png", settings->frames, game->saved_frames++);
    return snapshot_save(game->target.width, game->target.height, path.text, error);
}

static bool run_frame(Game *game, double elapsed_s, Error *error) {
    Session *session = &game->session;
    desk_poll(&game->desk, session, &game->window, game->screens);
    seats_read(&game->seats, session, elapsed_s);
    session_advance(session, elapsed_s);
    seats_tell(&game->seats, session);

    draw_world(game);
    screens_draw_page(game->screens, session, &game->target, game->running_s,
                      game->seats.steerer_lost);
    bool saved = save_frame_if_due(game, error);
    window_present(&game->window);
    return saved;
}

bool loop_run(Game *game, Error *error) {
    double started_s = clock_seconds(), due_s = started_s;
    while (!game->session.quit &&
           (game->settings.seconds == 0 || game->running_s < game->settings.seconds)) {
        double now_s = clock_seconds(), elapsed_s = now_s - started_s - game->running_s;
        game->running_s = now_s - started_s;
        if (!run_frame(game, elapsed_s, error))
            return false;
        double done_s = clock_seconds();
        histogram_add(&game->frame_ms, (done_s - now_s) * 1000);

        double frame_s = game->session.phase == PHASE_PAUSED
                             ? PAUSED_FRAME_S
                             : VSYNC_LEEWAY / window_refresh_hz(&game->window);
        due_s = fmax(due_s + frame_s, done_s - frame_s);
        clock_sleep(due_s - done_s);
    }
    return true;
}
