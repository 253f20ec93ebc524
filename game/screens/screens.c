#include "screens/screens.h"

#include "base/log.h"
#include "play/tips.h"
#include "render/passes.h"
#include "render/print.h"
#include "render/signpost.h"
#include "render/studio.h"
#include "render/world.h"
#include "render/xray.h"
#include "screens/invitation.h"
#include "screens/pages.h"
#include "screens/particles.h"
#include "screens/placards.h"
#include "wire/picture.h"

#include <string.h>

static const vec2s LAYOUT = {{1080, 720}};
static const Color DUSK = {20, 22, 34, 150};
static const float LEAST_TELEVISION_PX = 40, SEPIA_S = 1.2f, HAZE_D = 55;
static const float PORTRAIT_SWAY_RAD = 0.7f, BANNER_TOP = 14;
static const float ADMIRING_D = 3.1f, ADMIRING_S = 1.2f, ORBIT_RAD_PER_S = 0.3f,
                   BESIDE_CARD_RAD = 0.2f;
static const float ADMIRING_PITCH_RAD = 0.42f, OVER_FURNITURE_RAD = 0.62f, UPRIGHT_DIP_RAD = 0.11f;

struct Screens {
    Scene *scene;
    Scene *book_scene; // made when the book is first opened
    Print level_pictures[HOME_LEVEL_COUNT];
    Canvas *canvas;
    Invitation invitation;
    Xray *xray;
    Lines *lines;
    Signpost signpost;
    bool fleeting;
    Inspector inspector;
    Banner banner;
    World world;
    Passes passes;
    bool has_sun_shadows;
    float live_px; // of the last picture
    Page page;
    const Marquee *marquee; // NULL away from a stand
};

Screens *screens_create(const Level *level, bool sun_shadows, Error *error) {
    Screens *screens = memory_zeroed(1, sizeof *screens);
    screens->scene = scene_create(level, error);
    screens->canvas = screens->scene ? canvas_create(error) : NULL;
    screens->xray = screens->canvas ? xray_create(error) : NULL;
    screens->lines = screens->xray ? lines_create(error) : NULL;
    screens->has_sun_shadows = sun_shadows;
    if (screens->lines && (!sun_shadows || scene_allow_sun_shadows(screens->scene, error)))
        return screens;
    screens_destroy(screens);
    return NULL;
}

void screens_destroy(Screens *screens) {
    if (!screens)
        return;
    world_destroy(&screens->world);
    passes_destroy(&screens->passes);
    invitation_destroy(&screens->invitation);
    lines_destroy(screens->lines);
    xray_destroy(screens->xray);
    canvas_destroy(screens->canvas);
    scene_destroy(screens->scene);
    scene_destroy(screens->book_scene);
    for (int i = 0; i < HOME_LEVEL_COUNT; i++)
        print_destroy(&screens->level_pictures[i]);
    free(screens);
}

Inspector *screens_inspector(Screens *screens) {
    return &screens->inspector;
}

Banner *screens_banner(Screens *screens) {
    return &screens->banner;
}

void screens_set_fleeting(Screens *screens, bool fleeting) {
    screens->fleeting = fleeting;
}

void screens_follow_host(Screens *screens, Host *host) {
    invitation_follow(&screens->invitation, host);
}

void screens_follow_stand(Screens *screens, const Marquee *marquee) {
    screens->marquee = marquee;
    if (marquee)
        invitation_follow_wifi(&screens->invitation, marquee->wifi_name, marquee->wifi_password);
}

bool screens_change_level(Screens *screens, const Level *level, Error *error) {
    world_destroy(&screens->world);
    screens->signpost = (Signpost){0};
    return scene_change_level(screens->scene, level, error);
}

static FileData encode_photograph(const uint8_t *pixels) {
    Picture picture = {0};
    picture_resize(&picture, STUDIO_SIDE, STUDIO_SIDE);
    for (int y = STUDIO_SIDE - 1; y >= 0; y--) {
        for (size_t x = 0; x < STUDIO_SIDE; x++, pixels += 4)
            memcpy(picture_row(&picture, y) + 3 * x, pixels, 3);
    }
    PictureEncoder encoder = {0};
    FileData png = {0};
    if (picture_encode(&encoder, &picture)) {
        png.size = (size_t)encoder.png.count;
        png.bytes = memcpy(memory_zeroed(png.size + 1, 1), encoder.png.items, png.size);
    }
    picture_encoder_destroy(&encoder);
    picture_destroy(&picture);
    return png;
}

FileData screens_photograph(Screens *screens, const Sim *sim) {
    uint8_t *pixels = memory_zeroed((size_t)STUDIO_SIDE * STUDIO_SIDE, 4);
    FileData png = {0};
    if (studio_photograph(screens->scene, screens->canvas, sim, pixels))
        png = encode_photograph(pixels);
    free(pixels);
    return png;
}

static Shot choose_shot(const Session *session, XrayMode xray, bool at_stand) {
    const Sim *sim = session->runner.sim;
    const Camera *camera = &sim->balls[0].camera;
    float time_s = (float)session->phase_s, drift_s = session_reduces_motion(session) ? 0 : time_s;
    // Colliders are only known at ticks, so the picture under them is not blended either.
    float blend = xray == XRAY_OFF ? session_blend(session) : fmaxf(session_blend(session), 1);
    Shot shot = shot_of_player(sim, 0, blend);
    if (xray == XRAY_FROM_SIDE)
        return shot_from_side(sim, shot);
    if (session->phase == PHASE_TITLE)
        return shot_in_orbit(sim, shot,
                             (Orbit){camera->heading_rad + 0.35f * sinf(drift_s * 0.25f), 0.3f,
                                     sim->tuning.leash_d, 0.17f, 0.12f});
    if (session->phase != PHASE_RESULT)
        return shot;
    float closed_in = glm_smoothstep(0, ADMIRING_S, time_s);
    float from_d = camera->distance_m / (2 * sim->balls[0].radius_m);
    return shot_in_orbit(
        sim, shot,
        (Orbit){camera->heading_rad + ORBIT_RAD_PER_S * drift_s * closed_in,
                glm_lerp(camera->pitch_rad + camera->lift_rad,
                         at_stand ? OVER_FURNITURE_RAD : ADMIRING_PITCH_RAD, closed_in),
                glm_lerp(from_d, ADMIRING_D, closed_in), at_stand ? 0 : BESIDE_CARD_RAD * closed_in,
                0.1f * (1 - closed_in)});
}

// An upright stand has cards where the ball usually is, so it looks down to lift the ball clear.
static View view_for_stand(View view, const Screens *screens, const Session *session,
                           const Target *target) {
    if (!screens->marquee || screens->marquee->phase != STAND_ATTRACT ||
        session->phase == PHASE_RESULT || target->height <= PLACARDS_UPRIGHT * target->width)
        return view;
    versors dip = glms_quatv(UPRIGHT_DIP_RAD, glms_vec3_cross(view.up, view.forward));
    view.forward = glms_quat_rotatev(dip, view.forward);
    view.up = glms_quat_rotatev(dip, view.up);
    return view;
}

// The picture is dimmed first, since the lines' colours are lost among a level's own.
static void draw_xray(Screens *screens, const Sim *sim, const Shot *shot, const Target *target) {
    vec2s size = canvas_begin(screens->canvas, target->width, target->height, LAYOUT);
    canvas_panel(screens->canvas, (Rect){0, 0, size.x, size.y}, 0, DUSK);
    canvas_flush(screens->canvas);
    xray_draw(screens->xray, screens->scene, sim, shot, screens->inspector.xray == XRAY_FROM_SIDE);
}

// Straight to the point that the coach aims at, and along its route from there.
static Directions directions_of(const Coach *coach) {
    const Guide *guide = &coach->guide;
    const Waypoint *route = guide->route.items;
    int aim = guide->passed;
    for (int i = aim + 1; i < guide->route.count; i++) {
        if (glms_vec3_distance2(route[i].centre, coach->toward) <
            glms_vec3_distance2(route[aim].centre, coach->toward))
            aim = i;
    }
    Directions way = {.points = {coach->toward}, .count = 1, .prop = coach->hint.prop};
    for (int i = aim + 1; i < guide->route.count && way.count < COUNT_OF(way.points); i++)
        way.points[way.count++] = route[i].centre;
    return way;
}

static void draw_way(Screens *screens, const Session *session, const Shot *shot) {
    if (!session->runner.hints || session->phase != PHASE_PLAYING) {
        screens->signpost.presence = 0;
        return;
    }
    Directions way =
        tips_of(session).shows_way ? directions_of(&session->runner.coach) : (Directions){0};
    signpost_add(&screens->signpost, screens->lines, session->runner.sim, shot,
                 way.count ? &way : NULL);
    lines_draw(screens->lines, scene_view_projection(screens->scene), shot->view.eye);
}

static Page begin_page(Screens *screens, const Session *session, const Target *target,
                       double time_s) {
    return (Page){.canvas = screens->canvas,
                  .session = session,
                  .sim = session->runner.sim,
                  .invitation = &screens->invitation,
                  .marquee = screens->marquee,
                  .size = canvas_begin(screens->canvas, target->width, target->height, LAYOUT),
                  .time_s = session_reduces_motion(session) ? 0 : (float)fmod(time_s, 3600),
                  .in_japanese =
                      session->home &&
                      home_speaks_japanese(session->home, session->home->locale_is_japanese)};
}

static void finish_page(Screens *screens, const Page *page, Scene *portraits) {
    canvas_flush(screens->canvas);
    for (int i = 0; i < HOME_LEVEL_COUNT; i++) {
        if (page->level_pictures[i].width > 0)
            print_draw(&screens->level_pictures[i],
                       paths_shared(paths_format("web/level-%s.png", HOME_LEVELS[i].key).text).text,
                       canvas_viewport(screens->canvas, page->level_pictures[i]));
    }
    for (const Portrait *portrait = page->portraits;
         portrait < page->portraits + page->portrait_count; portrait++)
        scene_draw_portrait(portraits, portrait->kind, portrait->tint,
                            PORTRAIT_SWAY_RAD * sinf(page->time_s * 1.7f),
                            canvas_viewport(screens->canvas, portrait->rect));
}

static Grade grade_of(const Session *session) {
    const Sim *sim = session->runner.sim;
    return (Grade){
        session->phase == PHASE_PLAYING && !session_reduces_motion(session)
            ? news_glare(&session->news)
            : 0,
        sim->outcome == OUTCOME_TIMEOUT ? glm_smoothstep(0, SEPIA_S, (float)session->phase_s) : 0,
        sim->level->haze ? HAZE_D * 2 * sim->balls[0].radius_m : 0};
}

static void draw_book(Screens *screens, const Session *session, const Target *target) {
    const Level *kinds = session->home->book.kinds;
    Error error;
    if (kinds && !screens->book_scene && !(screens->book_scene = scene_create(kinds, &error)))
        log_warning("%s", error.text);
    Page page = begin_page(screens, session, target, session->phase_s);
    lobby_draw_book(&page);
    page.portrait_count = screens->book_scene ? page.portrait_count : 0;
    finish_page(screens, &page, screens->book_scene);
}

void screens_draw_world(Screens *screens, const Session *session, const Target *target,
                        float detail) {
    const Sim *sim = session->runner.sim;
    Inspector *inspector = &screens->inspector;
    Shot shot = choose_shot(session, inspector->xray, screens->marquee);
    shot.view = view_for_stand(shot.view, screens, session, target);
    if (screens->has_sun_shadows)
        passes_draw_sun(&screens->passes, &screens->world, screens->scene, sim, &shot);
    if (!screens->fleeting && screens->live_px >= LEAST_TELEVISION_PX)
        passes_draw_television(&screens->passes, &screens->world, screens->scene, sim, &shot);
    scene_set_detail(screens->scene, detail);
    scene_set_grade(screens->scene, grade_of(session));
    scene_begin(screens->scene, shot.view, (Viewport){0, 0, target->width, target->height},
                &sim->level->sky);
    world_add(&screens->world, screens->scene, sim, &shot);
    if (!session_reduces_motion(session))
        particles_add(screens->scene, sim, &session->news.bursts, &shot);
    inspector->triangles = scene_finish(screens->scene);
    screens->live_px = screens->fleeting ? screens->live_px : scene_live_px(screens->scene);
    scene_set_grade(screens->scene, (Grade){0});
    Signpost before = screens->signpost;
    draw_way(screens, session, &shot);
    if (screens->fleeting)
        screens->signpost = before;
    if (inspector->xray != XRAY_OFF)
        draw_xray(screens, sim, &shot, target);
    if (session->home && session->home->page == HOME_BOOK)
        draw_book(screens, session, target);
    if (tips_of(session).near_miss) {
        Page page = begin_page(screens, session, target, session->phase_s);
        coaching_draw_badge(&page);
        finish_page(screens, &page, screens->scene);
    }
}

void screens_draw_page(Screens *screens, const Session *session, const Target *target,
                       double time_s, bool phone_lost) {
    static void (*const PAGES[])(Page *) = {[PHASE_TITLE] = title_draw,
                                            [PHASE_COUNTDOWN] = hud_draw_countdown,
                                            [PHASE_PLAYING] = hud_draw,
                                            [PHASE_PAUSED] = pause_draw,
                                            [PHASE_RESULT] = result_draw};
    static void (*const STAND_PAGES[])(Page *) = {[STAND_ATTRACT] = attract_draw,
                                                  [STAND_CALL] = call_draw,
                                                  [STAND_ROUND] = turn_draw,
                                                  [STAND_RESULT] = finale_draw};
    Page *page = &screens->page;
    *page = begin_page(screens, session, target, time_s);
    page->phone_lost = phone_lost;
    // Its panels would be in the way of a menu.
    if (session->phase == PHASE_PLAYING || session->phase == PHASE_COUNTDOWN)
        inspector_draw(&screens->inspector, page);
    (page->marquee                 ? STAND_PAGES[page->marquee->phase]
     : session_shows_home(session) ? lobby_draw
                                   : PAGES[session->phase])(page);
    finish_page(screens, page, screens->scene);
    if (page->marquee) {
        notices_draw(page);
        canvas_flush(screens->canvas);
    }
    banner_draw(&screens->banner, screens->canvas, page->size.x, BANNER_TOP);
}

int screens_item_at(const Screens *screens, vec2s place) {
    vec2s at = glms_vec2_mul(place, screens->page.size);
    for (int i = 0; i < MOST_BUTTONS; i++) {
        Rect rect = screens->page.buttons[i];
        if (at.x >= rect.x && at.x < rect.x + rect.width && at.y >= rect.y &&
            at.y < rect.y + rect.height)
            return i;
    }
    return -1;
}
