#include "chart.h"

#include "gfx/target.h"
#include "gfx/window.h"
#include "offscreen_canvas.h"
#include "wording.h"

enum { WIDTH = 1800, HEIGHT = 1080, MARGIN = 36, LEFT_WIDTH = 720, LEGEND_HEIGHT = 100 };

static float add_note(const OffscreenCanvas *offscreen, float y, const char *heading, Phrase text,
                      Color color) {
    TextStyle style = {16, color, ALIGN_LEFT, LEFT_WIDTH};
    return *text.text ? 6 + offscreen_canvas_paragraph(offscreen, xy(MARGIN, y), style,
                                                       phrase("%s: %s", heading, text.text))
                      : y;
}

// Returns where they end.
static float draw_words(const OffscreenCanvas *offscreen) {
    const Findings *findings = offscreen->findings;
    offscreen_canvas_text(offscreen, xy(MARGIN, MARGIN + 12),
                          (TextStyle){30, INKS.ink, ALIGN_LEFT, LEFT_WIDTH},
                          phrase("%s", findings->sim->level->name));
    Color verdict = findings_winnable(findings) ? INKS.good : INKS.bad;
    offscreen_canvas_text(offscreen, xy(MARGIN, MARGIN + 50),
                          (TextStyle){21, verdict, ALIGN_LEFT, LEFT_WIDTH},
                          phrase("The level %s", wording_verdict(findings).text));
    float y = add_note(offscreen, MARGIN + 84, "Level", wording_summary(findings), INKS.ink);
    y = add_note(offscreen, y, "Tightest rung", wording_tightest(findings), INKS.ink);
    y = add_note(offscreen, y, "Dead end", wording_dead_end(findings), INKS.bad);
    y = add_note(offscreen, y, "Remedy", wording_remedies(findings), INKS.ink);
    y = add_note(offscreen, y, "Bot",
                 wording_runs(&findings->runs, findings->skill, findings->sim->rules.seconds),
                 INKS.ink);
    Warnings warnings = wording_warnings(findings);
    for (int i = 0; i < warnings.count; i++)
        y = add_note(offscreen, y, "Warning", warnings.items[i], INKS.bad);
    return y;
}

static void draw(const OffscreenCanvas *offscreen) {
    Rect map = {2 * MARGIN + LEFT_WIDTH, MARGIN, WIDTH - 3 * MARGIN - LEFT_WIDTH,
                HEIGHT - 2 * MARGIN - LEGEND_HEIGHT};
    canvas_begin(offscreen->canvas, WIDTH, HEIGHT, xy(WIDTH, HEIGHT));
    map_draw(offscreen, map);
    offscreen_canvas_box(offscreen, (Rect){0, 0, map.x, HEIGHT}, INKS.paper);
    offscreen_canvas_box(offscreen, (Rect){0, 0, WIDTH, map.y}, INKS.paper);
    offscreen_canvas_box(offscreen, (Rect){map.x + map.width, 0, MARGIN, HEIGHT}, INKS.paper);
    offscreen_canvas_box(offscreen, (Rect){0, map.y + map.height, WIDTH, HEIGHT}, INKS.paper);
    map_draw_legend(offscreen, (Rect){map.x, map.y + map.height, map.width, LEGEND_HEIGHT});
    float y = draw_words(offscreen) + 10;
    ladder_draw(offscreen, (Rect){MARGIN, y, LEFT_WIDTH, HEIGHT - MARGIN - y});
    canvas_flush(offscreen->canvas);
}

bool chart_save(const Findings *findings, const char *path, Error *error) {
    Window window = {0};
    OffscreenCanvas offscreen = {
        window_open(&window, "", WIDTH, HEIGHT, true, error) ? canvas_create(error) : NULL,
        findings};
    if (offscreen.canvas) {
        RenderTarget target = {.smooth = true};
        target_begin(&target, WIDTH, HEIGHT);
        draw(&offscreen);
        target_finish(&target);
        target_destroy(&target);
    }
    bool saved = offscreen.canvas && snapshot_save(WIDTH, HEIGHT, path, error);
    canvas_destroy(offscreen.canvas);
    window_close(&window);
    return saved;
}
