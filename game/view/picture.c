// The 3D picture, with all that phones are to see in it.
#include "view/internal.h"

#include "play/places.h"
#include "play/tips.h"
#include "sim/elements.h"
#include "sim/outcome.h"
#include "sim/powers.h"
#include "view/panes.h"
#include "view/ui/pages.h"
#include "view/world/cutouts.h"
#include "view/world/particles.h"

static const Color DUSK = {20, 22, 34, 150};
static const float LEAST_TELEVISION_PX = 40, SEPIA_S = 1.2f, HAZE_D = 36, TAG_RADIUS = 20;
static const float ADMIRING_D = 3.1f, ADMIRING_S = 1.2f, ORBIT_RAD_PER_S = 0.3f,
                   BESIDE_CARD_RAD = 0.2f;

static Shot choose_shot(const Session *session, int place, XrayMode xray, const ScreenSet *set) {
    const Sim *sim = session->round.sim;
    const Camera *camera = &sim->balls[place].camera;
    float time_s = (float)session->phase_s, drift_s = session_reduces_motion(session) ? 0 : time_s;
    // Colliders are only known at ticks, so the picture under them is not blended either.
    float blend = xray == XRAY_OFF ? session_blend(session) : fmaxf(session_blend(session), 1);
    Shot shot = shot_of_player(sim, place, blend);
    const Lobby *lobby = session->lobby;
    shot.hat = lobby ? lobby->save_file.wearing : 0;
    if (lobby && lobby->playback.is_on && lobby->playback.is_free)
        return shot_from(shot, lobby->playback.eye, lobby->playback.heading_rad,
                         lobby->playback.pitch_rad);
    if (xray == XRAY_FROM_SIDE)
        return shot_from_side(sim, shot);
    if (session->phase == PHASE_TITLE)
        return shot_in_orbit(sim, shot,
                             (Orbit){camera->heading_rad + 0.35f * sinf(drift_s * 0.25f), 0.3f,
                                     sim->tuning.leash_d, 0.17f, 0.12f});
    if (session->phase != PHASE_RESULT)
        return shot;
    float closed_in = glm_smoothstep(0, ADMIRING_S, time_s);
    float from_d = camera->distance_m / (2 * sim->balls[place].radius_m);
    return shot_in_orbit(
        sim, shot,
        (Orbit){camera->heading_rad + ORBIT_RAD_PER_S * drift_s * closed_in,
                glm_lerp(camera->pitch_rad + camera->lift_rad, set->result_pitch_rad, closed_in),
                glm_lerp(from_d, ADMIRING_D, closed_in),
                set->centres_result && !places_are_shared(session) ? 0
                                                                   : BESIDE_CARD_RAD * closed_in,
                0.1f * (1 - closed_in)});
}

// Upright screens may have cards where the ball usually is, and look down to lift the ball clear.
static View dip_view(View view, const Screens *screens, const Session *session,
                     const RenderTarget *target) {
    if (screens->set->upright_dip_rad == 0 || session->phase == PHASE_RESULT ||
        !widgets_is_upright((vec2s){{target->width, target->height}}))
        return view;
    versors dip = glms_quatv(screens->set->upright_dip_rad, glms_vec3_cross(view.up, view.forward));
    view.forward = glms_quat_rotatev(dip, view.forward);
    view.up = glms_quat_rotatev(dip, view.up);
    return view;
}

// The picture is dimmed first, since the lines' colours are lost among a level's own.
static void draw_xray(Screens *screens, const Session *session, const Shot *shot,
                      const RenderTarget *target) {
    Page page = screens_begin_page(screens, session, shot->ball, target, 0);
    canvas_panel(page.canvas, (Rect){0, 0, page.size.x, page.size.y}, 0, DUSK);
    canvas_flush(page.canvas);
    xray_draw(screens->xray, screens->scene, page.sim, shot,
              screens->inspector.xray == XRAY_FROM_SIDE);
}

static vec3s top_of_target(const Sim *sim, const Guide *guide) {
    if (guide->target == NO_PROP) {
        Bounds box = elements_bounds(sim, guide->landmark);
        return v3(bounds_centre(box).x, box.max.y, bounds_centre(box).z);
    }
    Pose pose = sim->props.items[guide->target].pose;
    return v3_along(pose.position, V3_UP,
                    kind_reach(sim_kind_of(sim, guide->target), rotate_back(pose.rotation, V3_UP)));
}

// Straight to the waypoint that the coach aims at, and along its route from there.
static Directions directions_of(const Sim *sim, const Coach *coach) {
    const Guide *guide = &coach->guide;
    const Waypoint *route = guide->route.items;
    Directions way = {.aim = coach->toward, .top = top_of_target(sim, guide)};
    for (int i = coach->ahead; i < guide->route.count && way.count < COUNT_OF(way.points); i++)
        way.points[way.count++] = route[i].centre;
    return way;
}

static void add_way(Screens *screens, const Session *session, const Shot *shot) {
    const Round *round = &session->round;
    Signpost signpost = screens->signposts[shot->ball];
    Directions way = tips_of(session, shot->ball).shows_way
                         ? directions_of(round->sim, &round->coaches[shot->ball])
                         : (Directions){0};
    if (round->hints && session->phase == PHASE_PLAYING)
        signpost_add(&signpost, screens->lines, round->sim, shot, way.count ? &way : NULL);
    else
        signpost.presence = 0;
    if (!screens->fleeting)
        screens->signposts[shot->ball] = signpost;
}

static bool find_ghost(const Session *session, const Shot *shot, Pose *pose, float *diameter_m) {
    double seconds = sim_seconds(session->round.sim) + (shot->blend - 1.0) / SIM_TICK_HZ;
    return session->phase == PHASE_PLAYING &&
           ghost_pose(&session->ghost, seconds, pose, diameter_m);
}

static void add_ghost(Scene *scene, const Session *session, const Shot *shot) {
    Pose pose;
    float diameter_m;
    if (find_ghost(session, shot, &pose, &diameter_m))
        scene_add(scene, &(Figure){pose, scene_ball_model(scene), diameter_m, SKY, 0,
                                   .layer = LAYER_SEE_THROUGH});
}

static Grade grade_of(const Session *session, int place, const ScreenSet *set) {
    const Sim *sim = session->round.sim;
    bool fades = sim->outcome >= OUTCOME_TIMEOUT && !set->cheers_every_result;
    return (Grade){session->phase == PHASE_PLAYING && !session_reduces_motion(session)
                       ? news_glare(&session->players[place].news)
                       : 0,
                   session->phase == PHASE_RESULT && fades
                       ? glm_smoothstep(0, SEPIA_S, (float)session->phase_s)
                       : 0,
                   sim->level->haze ? HAZE_D * 2 * sim->balls[place].radius_m : 0};
}

static void draw_collection(Screens *screens, const Session *session, const RenderTarget *target) {
    Scene *scene = screens_collection_scene(screens, session->lobby->collection.kinds);
    Page page = screens_begin_page(screens, session, 0, target, session->phase_s);
    lobby_draw_collection(&page);
    page.portrait_count = scene ? page.portrait_count : 0;
    screens_finish_page(screens, &page, scene);
}

// Where a tag goes that stands on a point. Fails where it would stick out of the pane.
static bool place_tag(Rect pane, mat4s view_projection, vec3s point, vec2s *at) {
    vec4s seen = glms_mat4_mulv(view_projection, glms_vec4(point, 1));
    if (fabsf(seen.x) >= 0.85f * seen.w)
        return false;
    *at = (vec2s){{pane.x + pane.width * (1 + seen.x / seen.w) / 2,
                   pane.y + pane.height * (1 - seen.y / seen.w) / 2 - TAG_RADIUS - 6}};
    return at->y > pane.y + TAG_RADIUS && at->y < pane.y + pane.height - TAG_RADIUS;
}

// Whose each waiting drawing is, and each other ball, since a heap soon hides its colour; and the
// ghost.
static void draw_tags(Page *page, const Shot *shot, mat4s view_projection, Viewport viewport) {
    const Sim *sim = page->sim;
    Rect pane = canvas_rect(page->canvas, viewport);
    vec2s at;
    LIST_EACH (gift, sim->gifts) {
        if (gift->state == GIFT_WAITING &&
            place_tag(pane, view_projection, cutouts_label_place(sim, gift, shot->blend), &at))
            widgets_pill(page, at.x, at.y, 22, INK, gift->kind.name);
    }
    Pose ghost;
    float diameter_m;
    if (find_ghost(page->session, shot, &ghost, &diameter_m) &&
        place_tag(pane, view_projection, v3_along(ghost.position, V3_UP, diameter_m / 2), &at))
        widgets_pill(page, at.x, at.y, 18, SKY, SAY(page, "Best"));
    for (int place = 0; place < SIM_MAX_BALLS; place++) {
        const Ball *ball = &sim->balls[place];
        if (ball->present && place != shot->ball &&
            place_tag(pane, view_projection,
                      v3_along(ball->pose.position, V3_UP, 1.3f * ball->radius_m), &at)) {
            canvas_disc(page->canvas, at, 0.8f * TAG_RADIUS, PAPER);
            party_draw_number(page, at, 0.66f * TAG_RADIUS, place);
        }
    }
    canvas_flush(page->canvas);
}

static void draw_pane(Screens *screens, const Session *session, const RenderTarget *target,
                      const Shot *shot, Viewport viewport) {
    const Sim *sim = session->round.sim;
    Scene *scene = screens->scene;
    scene_set_grade(scene, grade_of(session, shot->ball, screens->set));
    scene_begin(scene, shot->view, viewport, &sim->level->sky);
    world_add(&screens->world, scene, sim, shot);
    add_ghost(scene, session, shot);
    if (!session_reduces_motion(session))
        particles_add(scene, sim, &session->bursts, shot);
    screens->inspector.triangles += scene_finish(scene);
    scene_set_grade(scene, (Grade){0});
    mat4s view_projection = scene_view_projection(scene);
    auras_add_ice(screens->lines, sim, shot->blend);
    cutouts_add(screens->lines, sim, shot->blend);
    lines_draw(screens->lines, view_projection, shot->view.eye);
    auras_draw(screens->auras, sim, shot, view_projection);
    add_way(screens, session, shot);
    lines_draw(screens->lines, view_projection, shot->view.eye);
    if (powers_has(sim, &sim->balls[shot->ball], POWER_PULSE) && session->phase == PHASE_PLAYING) {
        Page page = screens_begin_page(screens, session, shot->ball, target, 0);
        pulse_draw(&page, view_projection, viewport);
    }
    if ((sim->gifts.count > 0 || sim->level->has_finish || places_are_shared(session)) &&
        session->phase == PHASE_PLAYING) {
        Page page = screens_begin_page(screens, session, shot->ball, target, 0);
        draw_tags(&page, shot, view_projection, viewport);
    }
}

// What only a window with one view has room for.
static void draw_extras(Screens *screens, const Session *session, const RenderTarget *target,
                        const Shot *shot) {
    screens->live_px = screens->fleeting ? screens->live_px : scene_live_px(screens->scene);
    if (screens->inspector.xray != XRAY_OFF)
        draw_xray(screens, session, shot, target);
    if (tips_of(session, shot->ball).near_miss) {
        Page page = screens_begin_page(screens, session, shot->ball, target, session->phase_s);
        coaching_draw_badge(&page);
        screens_finish_page(screens, &page, screens->scene);
    }
}

void screens_draw_world(Screens *screens, const Session *session, const RenderTarget *target,
                        float detail) {
    const Sim *sim = session->round.sim;
    Panes panes = panes_of(session, target->width, target->height);
    bool is_whole = panes.count == 1;
    screens->inspector.triangles = 0;
    for (int i = 0; i < panes.count; i++) {
        Shot shot = choose_shot(session, panes.places[i],
                                is_whole ? screens->inspector.xray : XRAY_OFF, screens->set);
        shot.view = dip_view(shot.view, screens, session, target);
        if (screens->has_sun_shadows)
            passes_draw_sun(&screens->passes, &screens->world, screens->scene, sim, &shot);
        if (is_whole && !screens->fleeting && screens->live_px >= LEAST_TELEVISION_PX)
            passes_draw_television(&screens->passes, &screens->world, screens->scene, sim, &shot);
        scene_set_detail(screens->scene, detail);
        draw_pane(screens, session, target, &shot, panes.viewports[i]);
        if (is_whole)
            draw_extras(screens, session, target, &shot);
    }
    if (session->lobby && session->lobby->page == LOBBY_COLLECTION)
        draw_collection(screens, session, target);
    if (session->lobby && session->lobby->page == LOBBY_LANTERNS) {
        Page page = screens_begin_page(screens, session, 0, target, session->phase_s);
        lanterns_draw(&screens->lanterns, &page);
        screens_finish_page(screens, &page, screens->scene);
    }
}
