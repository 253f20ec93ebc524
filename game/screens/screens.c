#include "screens/screens.h"

#include "render/world.h"
#include "render/xray.h"
#include "screens/invitation.h"
#include "screens/pages.h"

static const vec2s LAYOUT = {{1080, 720}};
static const Color DUSK = {20, 22, 34, 150};
static const float PORTRAIT_SWAY_RAD = 0.7f;
static const float ADMIRING_D = 3.1f, ADMIRING_S = 1.2f, ORBIT_RAD_PER_S = 0.3f,
                   BESIDE_CARD_RAD = 0.2f;

struct Screens {
    Scene *scene;
    Canvas *canvas;
    Invitation *invitation;
    Xray *xray;
    Inspector inspector;
    World world;
    Page page;
};

Screens *screens_create(const Level *level, Error *error) {
    Screens *screens = memory_zeroed(1, sizeof *screens);
    screens->scene = scene_create(level, error);
    screens->canvas = screens->scene ? canvas_create(error) : NULL;
    screens->xray = screens->canvas ? xray_create(error) : NULL;
    screens->invitation = invitation_create();
    if (screens->xray)
        return screens;
    screens_destroy(screens);
    return NULL;
}

void screens_destroy(Screens *screens) {
    if (!screens)
        return;
    world_destroy(&screens->world);
    invitation_destroy(screens->invitation);
    xray_destroy(screens->xray);
    canvas_destroy(screens->canvas);
    scene_destroy(screens->scene);
    free(screens);
}

Inspector *screens_inspector(Screens *screens) {
    return &screens->inspector;
}

void screens_follow_host(Screens *screens, Host *host) {
    invitation_follow(screens->invitation, host);
}

static Shot choose_shot(const Session *session, XrayMode xray) {
    const Sim *sim = session->runner.sim;
    const Camera *camera = &sim->balls[0].camera;
    float time_s = (float)session->phase_s;
    // Colliders are only known at ticks, so the picture under them is not blended either.
    float blend = xray == XRAY_OFF ? session_blend(session) : fmaxf(session_blend(session), 1);
    Shot shot = shot_of_player(sim, 0, blend);
    if (xray == XRAY_FROM_SIDE)
        return shot_from_side(sim, shot);
    if (session->phase == PHASE_TITLE)
        return shot_in_orbit(sim, shot,
                             (Orbit){camera->heading_rad + 0.35f * sinf(time_s * 0.25f), 0.3f,
                                     sim->tuning.leash_d, 0.17f, 0.12f});
    if (session->phase != PHASE_RESULT)
        return shot;
    float closed_in = glm_smoothstep(0, ADMIRING_S, time_s);
    float from_d = camera->distance_m / (2 * sim->balls[0].radius_m);
    return shot_in_orbit(sim, shot,
                         (Orbit){camera->heading_rad + ORBIT_RAD_PER_S * time_s * closed_in,
                                 glm_lerp(camera->pitch_rad + camera->lift_rad, 0.42f, closed_in),
                                 glm_lerp(from_d, ADMIRING_D, closed_in),
                                 BESIDE_CARD_RAD * closed_in, 0.1f * (1 - closed_in)});
}

// The picture is dimmed first, since the lines' colours are lost among a level's own.
static void draw_xray(Screens *screens, const Sim *sim, const Shot *shot, const Target *target) {
    vec2s size = canvas_begin(screens->canvas, target->width, target->height, LAYOUT);
    canvas_panel(screens->canvas, (Rect){0, 0, size.x, size.y}, 0, DUSK);
    canvas_flush(screens->canvas);
    xray_draw(screens->xray, screens->scene, sim, shot, screens->inspector.xray == XRAY_FROM_SIDE);
}

void screens_draw_world(Screens *screens, const Session *session, const Target *target,
                        float detail) {
    scene_set_detail(screens->scene, detail);
    const Sim *sim = session->runner.sim;
    Inspector *inspector = &screens->inspector;
    Shot shot = choose_shot(session, inspector->xray);
    scene_begin(screens->scene, shot.view, (Viewport){0, 0, target->width, target->height},
                &sim->level->sky);
    world_add(&screens->world, screens->scene, sim, &shot);
    inspector->triangles = scene_finish(screens->scene);
    if (inspector->xray != XRAY_OFF)
        draw_xray(screens, sim, &shot, target);
}

void screens_draw_page(Screens *screens, const Session *session, const Target *target,
                       double time_s, bool phone_lost) {
    static void (*const PAGES[])(Page *) = {[PHASE_TITLE] = title_draw,
                                            [PHASE_COUNTDOWN] = hud_draw_countdown,
                                            [PHASE_PLAYING] = hud_draw,
                                            [PHASE_PAUSED] = pause_draw,
                                            [PHASE_RESULT] = result_draw};
    Page *page = &screens->page;
    *page = (Page){.canvas = screens->canvas,
                   .session = session,
                   .sim = session->runner.sim,
                   .invitation = screens->invitation,
                   .size = canvas_begin(screens->canvas, target->width, target->height, LAYOUT),
                   .time_s = (float)fmod(time_s, 3600),
                   .phone_lost = phone_lost};
    // Its panels would be in the way of a menu.
    if (session->phase == PHASE_PLAYING || session->phase == PHASE_COUNTDOWN)
        inspector_draw(&screens->inspector, page);
    PAGES[session->phase](page);
    canvas_flush(screens->canvas);
    for (const Portrait *portrait = page->portraits;
         portrait < page->portraits + page->portrait_count; portrait++)
        scene_draw_portrait(screens->scene, portrait->kind, portrait->tint,
                            PORTRAIT_SWAY_RAD * sinf(page->time_s * 1.7f),
                            canvas_viewport(screens->canvas, portrait->rect));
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
