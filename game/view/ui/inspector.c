#include "view/ui/inspector.h"

#include "platform/clock.h"
#include "view/world/xray.h"

#include <stdarg.h>

enum { COUNT_ROWS = 5 };

static const float MARGIN = 22, TOP = 182, WIDTH = 236, INSET = 14, ROW = 21, TEXT_SIZE = 16;
static const double COUNTING_S = 0.5;
static const Color SLATE = {28, 30, 42, 225}, CHALK = {170, 174, 192, 255};

void inspector_next_xray(Inspector *inspector) {
    inspector->xray = (inspector->xray + 1) % XRAY_MODE_COUNT;
}

void inspector_toggle_times(Inspector *inspector, Round *round) {
    round->times_stages = inspector->shows_times = !inspector->shows_times;
    inspector->frames_counted = 0;
    inspector->frames_per_s = 0;
}

// Returns the left end of its first row.
static vec2s begin_panel(Page *page, float x, int rows) {
    canvas_panel(page->canvas, (Rect){x, TOP, WIDTH, rows * ROW + INSET}, 10, SLATE);
    return (vec2s){{x + INSET, TOP + (INSET + ROW) / 2}};
}

static void add_note(Page *page, vec2s *pen, const char *text) {
    canvas_text(page->canvas, *pen, (TextStyle){TEXT_SIZE, CHALK, ALIGN_LEFT, WIDTH - 2 * INSET},
                text);
    pen->y += ROW;
}

__attribute__((format(printf, 4, 5))) static void
add_figure(Page *page, vec2s *pen, const char *name, const char *format, ...) {
    ShortText value;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(value.text, sizeof value.text, format, arguments);
    va_end(arguments);
    widgets_text(page, pen->x + WIDTH - 2 * INSET, pen->y,
                 (TextStyle){TEXT_SIZE, PAPER, ALIGN_RIGHT, 0}, value.text);
    add_note(page, pen, name);
}

static void draw_legend(Page *page, XrayMode mode) {
    int count = mode == XRAY_FROM_SIDE ? XRAY_INK_COUNT : XRAY_SWEEP;
    vec2s pen = begin_panel(page, MARGIN, count + 2);
    for (int i = 0; i < count; i++, pen.y += ROW) {
        Color color = XRAY_INKS[i].color;
        color.a = 255;
        canvas_panel(page->canvas, (Rect){pen.x, pen.y - 2, 16, 4}, 2, color);
        widgets_text(page, pen.x + 24, pen.y,
                     (TextStyle){TEXT_SIZE, PAPER, ALIGN_LEFT, WIDTH - 2 * INSET - 24},
                     XRAY_INKS[i].meaning);
    }
    add_note(page, &pen, mode == XRAY_FROM_SIDE ? "F3 hides this" : "F3 shows the camera's sweep");
    add_note(page, &pen, "F4 times · F5 freeze · F6 step");
}

static void count_frame(Inspector *inspector) {
    double now_s = clock_seconds(), elapsed_s = now_s - inspector->counting_since_s;
    if (inspector->frames_counted > 0 && elapsed_s >= COUNTING_S) {
        inspector->frames_per_s = inspector->frames_counted / elapsed_s;
        inspector->frames_counted = 0;
    }
    if (inspector->frames_counted++ == 0)
        inspector->counting_since_s = now_s;
}

static void draw_times(Page *page, const Inspector *inspector) {
    const Profile *profile = &page->session->round.profile;
    const Sim *sim = page->sim;
    vec2s pen =
        begin_panel(page, page->size.x - MARGIN - WIDTH, COUNT_ROWS + 2 + profile->stage_count);
    add_figure(page, &pen, "tick", "%d", sim->tick);
    add_figure(page, &pen, "awake props", "%d", sim->awake.count + sim->debris.count);
    add_figure(page, &pen, "live in Bullet's world", "%d", physics_live_count(sim->physics));
    add_figure(page, &pen, "triangles", "%d", inspector->triangles);
    add_figure(page, &pen, "frames a second", "%.0f", inspector->frames_per_s);
    pen.y += ROW;
    double total_ms = 0;
    for (int i = 0; i < profile->stage_count; i++)
        total_ms += profile->stages[i].smoothed_ms;
    add_figure(page, &pen, "a whole frame", "%.2f ms", total_ms);
    for (int i = 0; i < profile->stage_count; i++) {
        const ProfileStage *stage = &profile->stages[i];
        float share = total_ms > 0 ? (float)(stage->smoothed_ms / total_ms) : 0;
        canvas_panel(
            page->canvas,
            (Rect){pen.x - 5, pen.y - ROW / 2 + 1, 1 + share * (WIDTH - 2 * INSET + 9), ROW - 2}, 2,
            (Color){47, 140, 235, 110});
        add_figure(page, &pen, stage->name, "%.2f ms", stage->smoothed_ms);
    }
}

void inspector_draw(Inspector *inspector, Page *page) {
    if (inspector->xray != XRAY_OFF)
        draw_legend(page, inspector->xray);
    if (inspector->shows_times) {
        count_frame(inspector);
        draw_times(page, inspector);
    }
}
