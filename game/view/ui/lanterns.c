#include "view/ui/lanterns.h"

#include "core/hash.h"
#include "core/random.h"
#include "level/texture.h"

#include <string.h>

enum { COLUMNS = 3, SIDE_PX = 256, SAMPLES = 3, SKY_STARS = 140, CORD_PIECES = 48 };

static const float SIDE = 164, STEP_X = 224, STEP_Y = 228, PAPER_SHARE = 0.84f, SAG = 22;
static const Color CORD = {150, 128, 170, 255}, GLOW = {255, 196, 96, 255};

// A ball's square photograph, cut round, in a glow that fades into the night.
static void make_lantern(const uint8_t *photo, int width, int height, uint8_t *pixels) {
    for (int i = 0; i < SIDE_PX * SIDE_PX * 4; i++) {
        int channel = i % 4, x = i / 4 % SIDE_PX, y = i / 4 / SIDE_PX;
        float lit = 0,
              out = 2 * hypotf((float)x / SIDE_PX - 0.5f, (float)y / SIDE_PX - 0.5f) / PAPER_SHARE;
        for (int sample = 0; sample < SAMPLES * SAMPLES; sample++) {
            int right = x * SAMPLES + sample % SAMPLES, down = y * SAMPLES + sample / SAMPLES;
            float u = glm_clamp_zo(0.5f +
                                   ((float)right / (SIDE_PX * SAMPLES) - 0.5f) / PAPER_SHARE),
                  v = glm_clamp_zo(0.5f + ((float)down / (SIDE_PX * SAMPLES) - 0.5f) / PAPER_SHARE);
            lit += photo[4 * ((size_t)(v * (float)(height - 1)) * (size_t)width +
                              (size_t)(u * (float)(width - 1))) +
                         (size_t)channel];
        }
        float glow = 0.7f * powf(1 - glm_smoothstep(0.9f, 1 / PAPER_SHARE, out), 1.5f);
        float around = glm_lerp((float[]){NIGHT.r, NIGHT.g, NIGHT.b, 255}[channel],
                                (float[]){GLOW.r, GLOW.g, GLOW.b, 255}[channel], glow);
        pixels[i] = (uint8_t)lroundf(
            glm_lerp(lit / (SAMPLES * SAMPLES), around, glm_smoothstep(0.98f, 1, out)));
    }
}

static Print *print_of(Lanterns *lanterns, int slot, const SaveFile *save_file, const Best *best) {
    Path path = keepsakes_path(save_file, best, KEEPSAKE_PICTURE);
    uint64_t ball = hash_bytes(hash_bytes(HASH_START, path.text, strlen(path.text)),
                               &best->diameter_m, sizeof best->diameter_m);
    Print *print = &lanterns->prints[slot];
    if (lanterns->shown[slot] == ball)
        return print;
    lanterns->shown[slot] = ball;
    int width = 0, height = 0;
    uint8_t *photo = texture_decode(path.text, &width, &height),
            *pixels = photo ? memory_zeroed(SIDE_PX, (size_t)4 * SIDE_PX) : NULL;
    if (photo)
        make_lantern(photo, width, height, pixels);
    print_destroy(print);
    print_load(print, pixels, SIDE_PX, SIDE_PX);
    free(pixels);
    texture_free(photo);
    return print;
}

static float cord_y(const Page *page, int line, float x) {
    float out = (x - page->size.x / 2) / (1.5f * STEP_X);
    return page->size.y / 2 - 350 + STEP_Y * (float)line - SAG * (out * out - 0.6f);
}

static void draw_sky(Page *page, int lines) {
    canvas_panel(page->canvas, (Rect){-1, -1, page->size.x + 2, page->size.y + 2}, 0, NIGHT);
    Random random = {7};
    for (int i = 0; i < SKY_STARS; i++) {
        vec2s at = {
            {random_between(&random, 0, page->size.x), random_between(&random, 0, page->size.y)}};
        canvas_disc(page->canvas, at,
                    random_between(&random, 1, 2.2f) *
                        (1 + 0.3f * sinf(2 * page->time_s + (float)i)),
                    i % 3 ? CORD : PAPER);
    }
    vec2s moon = {{page->size.x / 2 + 480, page->size.y / 2 - 200}};
    canvas_disc(page->canvas, moon, 56, (Color){255, 243, 196, 255});
    canvas_disc(page->canvas, (vec2s){{moon.x - 26, moon.y - 14}}, 48, NIGHT);
    for (int i = 0; i < lines * CORD_PIECES; i++) {
        float from = page->size.x * (float)(i % CORD_PIECES) / CORD_PIECES,
              to = from + page->size.x / CORD_PIECES;
        float from_y = cord_y(page, i / CORD_PIECES, from),
              to_y = cord_y(page, i / CORD_PIECES, to);
        canvas_polygon(
            page->canvas,
            (vec2s[]){
                {{from, from_y - 1}}, {{to, to_y - 1}}, {{to, to_y + 1}}, {{from, from_y + 1}}},
            4, CORD);
        canvas_disc(page->canvas, (vec2s){{from, from_y + 3}}, i % 2 ? 0 : 4,
                    widgets_toy_color(i / 2));
    }
    canvas_flush(page->canvas);
}

static void draw_fittings(Page *page, const Best *best, Rect square) {
    float middle = square.x + SIDE / 2, rim = SIDE * (1 - PAPER_SHARE) / 2,
          foot = square.y + SIDE - rim;
    canvas_panel(page->canvas, (Rect){middle - 1.5f, square.y - 3, 3, rim}, 0, CORD);
    canvas_panel(page->canvas, (Rect){middle - 22, square.y + rim - 7, 44, 12}, 4, TOMATO);
    canvas_panel(page->canvas, (Rect){middle - 22, foot - 5, 44, 12}, 4, TOMATO);
    widgets_text(page, middle, foot + 21, (TextStyle){19, PAPER, ALIGN_CENTRE, STEP_X - 14},
                 lobby_name_of_best(best, page->language).text);
    widgets_text(page, middle + (best->stars ? 6 : 0), foot + 42,
                 (TextStyle){17, GLOW, best->stars ? ALIGN_LEFT : ALIGN_CENTRE, 0},
                 figures_length(best->diameter_m).text);
    widgets_stars(page, (vec2s){{middle - 30, foot + 42}}, 9, best->stars, best->stars);
}

void lanterns_draw(Lanterns *lanterns, Page *page) {
    const Lobby *lobby = page->session->lobby;
    int first = lobby->list_page * LOBBY_LANTERNS_A_PAGE,
        count = (int)fmin(lobby->keepsakes.count - first, LOBBY_LANTERNS_A_PAGE);
    draw_sky(page, LOBBY_LANTERNS_A_PAGE / COLUMNS);
    for (int slot = 0; slot < count; slot++) {
        const Best *best = &lobby->save_file.bests.items[lobby->keepsakes.items[first + slot]];
        int line = slot / COLUMNS, in_line = (int)fmin(count - line * COLUMNS, COLUMNS);
        float x = page->size.x / 2 + STEP_X * ((float)(slot % COLUMNS) - (float)(in_line - 1) / 2);
        Rect square = {x - SIDE / 2, cord_y(page, line, x) + 4, SIDE, SIDE};
        print_draw(print_of(lanterns, slot, &lobby->save_file, best),
                   canvas_viewport(page->canvas, square));
        draw_fittings(page, best, square);
    }
    float flown_rad = 0.6f * page->time_s;
    widgets_portrait(page,
                     (Rect){page->size.x / 2 - 560 + 30 * sinf(flown_rad),
                            page->size.y / 2 - 150 + 70 * sinf(1.7f * flown_rad), 220, 220},
                     PORTRAIT_HOST, PAPER);
}

void lanterns_destroy(Lanterns *lanterns) {
    for (int slot = 0; slot < LOBBY_LANTERNS_A_PAGE; slot++)
        print_destroy(&lanterns->prints[slot]);
}
