#include "view/internal.h"

#include "core/log.h"
#include "gfx/offscreen.h"
#include "level/texture.h"
#include "play/places.h"
#include "protocol/picture.h"
#include "view/panes.h"
#include "view/ui/pages.h"
#include "view/world/studio.h"

#include <string.h>

static const vec2s LAYOUT = {{1080, 720}};
static const float PORTRAIT_SWAY_RAD = 0.7f, BANNER_TOP = 14;

static void draw_usual(Page *page) {
    static void (*const PAGES[])(Page *) = {[PHASE_TITLE] = title_draw,
                                            [PHASE_COUNTDOWN] = hud_draw_countdown,
                                            [PHASE_PLAYING] = hud_draw,
                                            [PHASE_PAUSED] = pause_draw,
                                            [PHASE_RESULT] = result_draw};
    if (session_shows_lobby(page->session))
        lobby_draw(page);
    else if (places_are_shared(page->session))
        party_draw(page);
    else
        PAGES[page->session->phase](page);
}

static const ScreenSet USUAL_SCREENS = {.draw = draw_usual,
                                        .news_height = 80,
                                        .news_foot = 26,
                                        .lesson_share_down = 0.48f,
                                        .upright_badge_share_down = 0.26f,
                                        .result_pitch_rad = 0.42f};

Screens *screens_create(const Level *level, bool sun_shadows, Error *error) {
    Screens *screens = memory_zeroed(1, sizeof *screens);
    screens->scene = scene_create(level, error);
    screens->canvas = screens->scene ? canvas_create(error) : NULL;
    screens->xray = screens->canvas ? xray_create(error) : NULL;
    screens->lines = screens->xray ? lines_create(error) : NULL;
    screens->auras = screens->lines ? auras_create(error) : NULL;
    screens->has_sun_shadows = sun_shadows;
    screens->set = &USUAL_SCREENS;
    if (screens->scene)
        scene_spare_triangles(screens->scene, !sun_shadows && target_is_software());
    if (screens->auras && (!sun_shadows || scene_allow_sun_shadows(screens->scene, error)))
        return screens;
    screens_destroy(screens);
    return NULL;
}

void screens_destroy(Screens *screens) {
    if (!screens)
        return;
    world_destroy(&screens->world);
    passes_destroy(&screens->passes);
    join_card_destroy(&screens->join_card);
    auras_destroy(screens->auras);
    lines_destroy(screens->lines);
    xray_destroy(screens->xray);
    canvas_destroy(screens->canvas);
    scene_destroy(screens->scene);
    scene_destroy(screens->collection_scene);
    for (int i = 0; i < MOST_BUTTONS; i++)
        print_destroy(&screens->tile_prints[i].print);
    lanterns_destroy(&screens->lanterns);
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

void screens_follow_host(Screens *screens, Server *server) {
    join_card_follow(&screens->join_card, server);
}

void screens_use(Screens *screens, const ScreenSet *set) {
    screens->set = set;
}

bool screens_change_level(Screens *screens, const Level *level, Error *error) {
    world_destroy(&screens->world);
    memset(screens->signposts, 0, sizeof screens->signposts);
    return scene_change_level(screens->scene, level, error);
}

FileData screens_photograph(Screens *screens, const Sim *sim, const Ball *ball) {
    const ptrdiff_t stride = (ptrdiff_t)4 * STUDIO_SIDE;
    uint8_t *pixels = memory_zeroed(STUDIO_SIDE, (size_t)stride);
    WireBytes png = {0};
    if (studio_photograph(screens->scene, screens->canvas, sim, ball, pixels))
        png = picture_png_of_rgba(pixels + (STUDIO_SIDE - 1) * stride, STUDIO_SIDE, STUDIO_SIDE,
                                  -stride);
    free(pixels);
    return (FileData){(char *)png.items, (size_t)png.count};
}

Scene *screens_collection_scene(Screens *screens, const Level *kinds) {
    Error error;
    if (kinds && !screens->collection_scene &&
        !(screens->collection_scene = scene_create(kinds, &error)))
        log_warning("%s", error.text);
    return screens->collection_scene;
}

FileData screens_picture_of_kind(Screens *screens, const Level *kinds, int kind) {
    enum { SIDE = 192, STRIDE = 4 * SIDE };
    Scene *scene = screens_collection_scene(screens, kinds);
    if (!scene)
        return (FileData){0};
    uint8_t *pixels = memory_zeroed(SIDE, STRIDE);
    Offscreen sheet = {0};
    offscreen_begin(&sheet, SIDE, SIDE, true);
    vec2s size = canvas_begin(screens->canvas, SIDE, SIDE, (vec2s){{SIDE, SIDE}});
    canvas_panel(screens->canvas, (Rect){-1, -1, size.x + 2, size.y + 2}, 0, SAND);
    canvas_flush(screens->canvas);
    scene_draw_portrait(scene, kind, kind_tint(&kinds->kinds.items[kind], 0), 0,
                        (Viewport){0, 0, SIDE, SIDE});
    offscreen_read(0, SIDE, SIDE, pixels);
    offscreen_end(&sheet);
    offscreen_destroy(&sheet);
    WireBytes png =
        picture_png_of_rgba(pixels + (ptrdiff_t)(SIDE - 1) * STRIDE, SIDE, SIDE, -STRIDE);
    free(pixels);
    return (FileData){(char *)png.items, (size_t)png.count};
}

Page screens_begin_page(Screens *screens, const Session *session, int place,
                        const RenderTarget *target, double time_s) {
    return (Page){.canvas = screens->canvas,
                  .session = session,
                  .sim = session->round.sim,
                  .place = place,
                  .player = &session->players[place],
                  .ball = &session->round.sim->balls[place],
                  .join_card = &screens->join_card,
                  .set = screens->set,
                  .size = canvas_begin(screens->canvas, target->width, target->height, LAYOUT),
                  .time_s = session_reduces_motion(session) ? 0 : (float)fmod(time_s, 3600),
                  .language = lobby_language(session->lobby)};
}

// The game has made every one of these files itself.
static void draw_tile_picture(Screens *screens, const Lobby *lobby, int row, TilePicture tile) {
    Path file = lobby_picture_file(lobby, tile.picture);
    int64_t modified_ns = disk_entry(file.text).modified_ns;
    TilePrint *kept = &screens->tile_prints[row];
    if (strcmp(kept->file.text, file.text) != 0 || kept->modified_ns != modified_ns) {
        int width = 0, height = 0;
        uint8_t *pixels = texture_decode_own(file.text, &width, &height);
        print_destroy(&kept->print);
        print_load(&kept->print, pixels, width, height);
        texture_free(pixels);
        kept->file = file;
        kept->modified_ns = modified_ns;
    }
    print_draw(&kept->print, canvas_viewport(screens->canvas, tile.rect));
}

void screens_finish_page(Screens *screens, const Page *page, Scene *portraits) {
    canvas_flush(screens->canvas);
    for (int i = 0; i < MOST_BUTTONS; i++) {
        if (*page->tile_pictures[i].picture)
            draw_tile_picture(screens, page->session->lobby, i, page->tile_pictures[i]);
    }
    for (const Portrait *portrait = page->portraits;
         portrait < page->portraits + page->portrait_count; portrait++)
        scene_draw_portrait(portraits,
                            portrait->kind == PORTRAIT_HOST ? scene_host_model(portraits)
                                                            : portrait->kind,
                            portrait->tint, PORTRAIT_SWAY_RAD * sinf(page->time_s * 1.7f),
                            canvas_viewport(screens->canvas, portrait->rect));
}

void screens_draw_page(Screens *screens, const Session *session, const RenderTarget *target,
                       double time_s, bool phone_lost) {
    Page *page = &screens->page;
    Panes panes = panes_of(session, target->width, target->height);
    *page = screens_begin_page(screens, session, panes.places[0], target, time_s);
    page->phone_lost = phone_lost;
    page->panes = panes;
    // Its panels would be in the way of a menu.
    if (session->phase == PHASE_PLAYING || session->phase == PHASE_COUNTDOWN)
        inspector_draw(&screens->inspector, page);
    screens->set->draw(page);
    screens_finish_page(screens, page, screens->scene);
    if (screens->set->draw_on_top) {
        screens->set->draw_on_top(page);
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
