#include "app/loop.h"

#include "app/events.h"
#include "app/levels.h"
#include "app/own_levels.h"
#include "gfx/window.h"
#include "platform/clock.h"
#include "platform/paths.h"
#include "play/mode.h"
#include "stand/supervisor/supervisor.h"

static const int UNHURRIED_HZ = 30;
static const double TICK_BUDGET_S = 0.05;

static void draw_world(Game *game, bool is_saved) {
    int width, height;
    window_size_in_pixels(&game->window, &width, &height);
    target_begin(&game->target, SDL_max(width, 1), SDL_max(height, 1));
    screens_set_fleeting(game->screens, game->films && !is_saved);
    float detail = game->arguments.detail    ? game->arguments.detail
                   : game->films && is_saved ? 1
                                             : pace_detail(&game->pace);
    screens_draw_world(game->screens, &game->session, &game->target, detail);
    game->detail_sum += detail;
    game->least_detail = game->triangles.count ? fmin(game->least_detail, detail) : detail;
    histogram_add(&game->triangles, screens_inspector(game->screens)->triangles);

    target_finish(&game->target);
    phone_pictures_take(&game->phone_pictures, &game->seats, &game->session, &game->target);
}

static bool frame_is_due(const Game *game) {
    return game->arguments.frames &&
           (game->films ? film_frame_is_due(&game->film) : game->running_s >= game->next_saved_s);
}

static bool draw_frame(Game *game, Error *error) {
    double at_s = game->films ? film_seconds(&game->film) : game->running_s;
    bool is_due = frame_is_due(game);
    Profile *profile = &game->session.round.profile;
    profile_stage(profile, "draw world");
    draw_world(game, is_due);
    profile_stage(profile, "draw page");
    server_announce(game->seats.server);
    screens_follow_host(game->screens, game->seats.server);
    screens_draw_page(game->screens, &game->session, &game->target, at_s - game->rested_s,
                      game->seats.steerer_lost);
    profile_stage(profile, "present");
    bool saved = true;
    if (is_due) {
        Path path = paths_format("%s/%07d.png", game->arguments.frames, (int)game->film.frames++);
        saved = snapshot_save(game->target.width, game->target.height, path.text, error);
        game->next_saved_s = fmax(game->next_saved_s + game->arguments.frame_every_s, at_s);
    }
    phone_pictures_send(&game->phone_pictures, game->seats.server, 0);
    window_present(&game->window);
    profile_end_frame(profile);
    return saved;
}

// A stand's attract loop is silent, or it would grate by noon.
static void sound_frame(Game *game) {
    const Session *session = &game->session;
    bool audible = !session_is_showing_off(session);
    Volumes volumes = {game->arguments.rules.volume, lobby_preference(&game->lobby, PREFER_MUSIC),
                       lobby_preference(&game->lobby, PREFER_EFFECTS)};
    bool rolls = audible && session->phase == PHASE_PLAYING && !session->frozen;
    audio_accompany(game->audio, rolls ? session->round.sim : NULL, volumes);
    audio_follow(game->audio, session->round.sim, session->events.items,
                 audible ? session->events.count : 0, volumes);
    int count = session->phase == PHASE_COUNTDOWN ? (int)ceil(session_countdown_s(session)) : 0;
    if (count != game->count_sounded && (count > 0 || session->phase == PHASE_PLAYING))
        audio_cue(game->audio, count > 0 ? CUE_COUNT_DOWN : CUE_GO);
    game->count_sounded = count;
}

static void tell_events(Game *game) {
    seats_tell(&game->seats, &game->session);
    sound_frame(game);
}

// Returns whether there is anything new to draw.
static bool run_play(Game *game, double elapsed_s) {
    Session *session = &game->session;
    bool stirred = events_poll(game);
    seats_read(&game->seats, session, elapsed_s);
    lobby_tend(&game->lobby, elapsed_s);
    if (!session->mode->runs_itself)
        events_serve_picture(game);
    if (game->films) {
        for (film_owe(&game->film, elapsed_s); film_step(&game->film); tell_events(game))
            session_advance(session, game->film.step_s);
        return true;
    }
    bool draws = rest_follow(&game->rest, session, &game->seats, stirred, elapsed_s);
    game->rested_s += game->rest.is_resting ? elapsed_s : 0;
    session_advance(session, game->rest.is_resting ? 0 : elapsed_s);
    if (session->mode->end_frame)
        session->mode->end_frame(session);
    tell_events(game);
    return draws;
}

static void photograph_best(Game *game) {
    const Sim *sim = game->session.round.sim;
    FileData png = screens_photograph(game->screens, sim, sim->balls);
    lobby_keep_picture(&game->lobby, png);
    free(png.bytes);
}

static bool run_frame(Game *game, double elapsed_s, Error *error) {
    profile_stage(&game->session.round.profile, "input");
    if (!levels_follow(game, error))
        return false;
    own_levels_tend(game);
    bool is_new = run_play(game, elapsed_s);
    if (game->lobby.unpictured)
        photograph_best(game);
    if (is_new || frame_is_due(game))
        return draw_frame(game, error);
    profile_stage(&game->session.round.profile, NULL);
    return true;
}

static bool goes_on(const Game *game) {
    return !game->session.quit &&
           (game->arguments.seconds == 0 || game->running_s < game->arguments.seconds);
}

static void note_frame_time(Game *game, double seconds) {
    const Sim *sim = game->session.round.sim;
    histogram_add(&game->frame_ms, 1000 * seconds);
    int doubling = ilogb(sim->balls[0].diameter_m / sim->level->ball.diameter_m);
    if (game->session.phase == PHASE_PLAYING && sim->tick > SIM_TICK_HZ && doubling >= 0 &&
        doubling < GAME_DOUBLINGS)
        histogram_add(&game->frame_ms_by_doubling[doubling], 1000 * seconds);
}

static bool run_in_time(Game *game, Error *error) {
    double started_s = clock_seconds();
    while (goes_on(game)) {
        double now_s = clock_seconds(), elapsed_s = now_s - started_s - game->running_s;
        game->running_s = now_s - started_s;
        if (!run_frame(game, elapsed_s, error))
            return false;
        // Only now, so that the first frame, which compiles shaders, counts as part of the start.
        supervisor_heartbeat();
        double done_s = clock_seconds();
        if (game->rest.undrawn_s == 0)
            note_frame_time(game, done_s - now_s);

        const Session *session = &game->session;
        bool is_unhurried = game->rest.is_resting || session->phase == PHASE_PAUSED ||
                            session_is_showing_off(session);
        int hz = is_unhurried ? UNHURRIED_HZ : window_refresh_hz(&game->window);
        double spare_s = pace_end_frame(&game->pace, done_s, hz);
        phone_pictures_send(&game->phone_pictures, game->seats.server, spare_s);
        clock_sleep(fmax(done_s + spare_s - clock_seconds(), 0));
    }
    return true;
}

// Draws only the frames that are saved.
static bool run_fast(Game *game, Error *error) {
    Session *session = &game->session;
    for (double started_s = clock_seconds(); goes_on(game);
         game->running_s = clock_seconds() - started_s) {
        double began_s = clock_seconds();
        if (frame_is_due(game)) {
            if (!draw_frame(game, error))
                return false;
            note_frame_time(game, clock_seconds() - began_s);
        }
        session->quit = session->phase == PHASE_RESULT ||
                        (game->film.steps % SIM_TICK_HZ == 0 && SDL_QuitRequested());
        game->film.steps++;
        session_advance(session, session->quit ? 0 : game->film.step_s);
    }
    return true;
}

bool loop_run(Game *game, Error *error) {
    game->films = game->arguments.frames && !game->session.mode->runs_itself &&
                  !session_has_player(&game->session);
    game->session.tick_budget_s = game->films || game->arguments.fast ? 0 : TICK_BUDGET_S;
    game->film = film_begin(game->arguments.frame_every_s);
    return game->arguments.fast ? run_fast(game, error) : run_in_time(game, error);
}
