// The chart's ladder: a row for each rung, climbing from the start, with a bar for its margin.
#include "offscreen_canvas.h"
#include "wording.h"

enum { LEAST_ROW = 21, MOST_ROW = 44, HEAD_HEIGHT = 58, MOST_UNNEEDED_ROWS = 3 };

// From the area's left.
static const struct {
    float name, name_width, size, needed, offered, bar, bar_per_margin, most_margin;
} COLUMNS = {.name = 24,
             .name_width = 200,
             .size = 280,
             .needed = 365,
             .offered = 450,
             .bar = 470,
             .bar_per_margin = 60,
             .most_margin = 3};

// Where there are too many rungs, a row shows the tightest of several.
typedef struct {
    int rung, others;
} LadderRow;

typedef LIST(LadderRow) Rows;

// The dead end, or else the tightest; or -1.
static int marked_rung(const Proof *proof) {
    for (int i = 0; proof->dead_end.cause == DEAD_END_TOO_SMALL && i < proof->rungs.count; i++) {
        if (proof->rungs.items[i].kind == proof->dead_end.kind)
            return i;
    }
    return proof->tightest;
}

static void add_rows(Rows *rows, const Proof *proof, int first, int end, int most) {
    int count = end - first < most ? end - first : most;
    for (int i = 0; i < count; i++) {
        int from = first + (end - first) * i / count, to = first + (end - first) * (i + 1) / count;
        LadderRow row = {from, to - from - 1};
        for (int rung = from; rung < to; rung++) {
            if (proof_margin(&proof->rungs.items[rung]) <
                proof_margin(&proof->rungs.items[row.rung]))
                row.rung = rung;
        }
        LIST_PUSH(*rows, row);
    }
}

// The marked rung keeps a row to itself, and those past the goal get few.
static Rows choose_rows(const Proof *proof, int most) {
    Rows rows = {0};
    int required = 0, all = proof->rungs.count;
    while (required < all && proof->rungs.items[required].required)
        required++;
    int unneeded = (int)fmin(all - required, fmax(most - required, MOST_UNNEEDED_ROWS));
    int at = marked_rung(proof), spare = most - unneeded - 1;
    if (at >= 0) {
        int below = (int)glm_clamp(roundf(spare * at / fmaxf(required - 1, 1)), 1, spare - 1);
        add_rows(&rows, proof, 0, at, required + unneeded <= most ? at : below);
        add_rows(&rows, proof, at, at + 1, 1);
        add_rows(&rows, proof, at + 1, required, most - unneeded - rows.count);
    }
    add_rows(&rows, proof, required, all, unneeded);
    return rows;
}

static void draw_name(const OffscreenCanvas *offscreen, vec2s at, Color color, Phrase name,
                      double diameter_m) {
    bool reached = diameter_m <= offscreen->findings->proof.max_diameter_m;
    canvas_disc(offscreen->canvas, xy(at.x + 11, at.y), 6,
                reached ? offscreen_canvas_size_color(offscreen, diameter_m) : INKS.never);
    offscreen_canvas_text(offscreen, xy(at.x + COLUMNS.name, at.y),
                          (TextStyle){14, color, ALIGN_LEFT, COLUMNS.name_width}, name);
    offscreen_canvas_text(offscreen, xy(at.x + COLUMNS.size, at.y),
                          (TextStyle){14, color, ALIGN_RIGHT, 0}, phrase("%#.3g", diameter_m));
}

static void draw_row(const OffscreenCanvas *offscreen, LadderRow row, bool marked, Rect area) {
    const Proof *proof = &offscreen->findings->proof;
    const ProofRung *rung = &proof->rungs.items[row.rung];
    bool reached = rung->diameter_m <= proof->max_diameter_m;
    Color bar = !rung->required ? INKS.never
                : !reached      ? INKS.bad
                : marked        ? INKS.tight
                                : INKS.good;
    TextStyle style = {14, rung->required ? INKS.ink : INKS.faint, ALIGN_RIGHT, 0};
    if (marked)
        canvas_panel(offscreen->canvas, area, 6, offscreen_canvas_blend(INKS.paper, bar, 0.18f));
    float y = area.y + area.height / 2;
    Phrase name = wording_rung(offscreen->findings, rung->kind);
    draw_name(offscreen, xy(area.x, y), style.color,
              row.others ? phrase("%s +%d", name.text, row.others) : name, rung->diameter_m);
    offscreen_canvas_text(offscreen, xy(area.x + COLUMNS.needed, y), style,
                          phrase("%.3g", rung->needed_m3));
    offscreen_canvas_text(offscreen, xy(area.x + COLUMNS.offered, y), style,
                          phrase("%.3g", rung->offered_m3));

    double margin = proof_margin(rung);
    float length = fmaxf((float)fmin(margin, COLUMNS.most_margin) * COLUMNS.bar_per_margin, 2);
    offscreen_canvas_box(
        offscreen, (Rect){area.x + COLUMNS.bar, y - 0.3f * area.height, length, 0.6f * area.height},
        bar);
    Phrase label = margin < 100 ? phrase("%.2f", margin) : phrase("over 100");
    if (marked)
        phrase_join(&label, "  ", phrase("%s", reached ? "tightest" : "dead end"));
    vec2s at = xy(area.x + COLUMNS.bar + fmaxf(length, COLUMNS.bar_per_margin) + 8, y);
    style.align = ALIGN_LEFT;
    canvas_text(offscreen->canvas, at, style, label.text);
}

static void draw_head(const OffscreenCanvas *offscreen, Rect area, bool merged) {
    offscreen_canvas_box(offscreen, (Rect){area.x, area.y, area.width, 2}, INKS.rule);
    bool unneeded = false;
    LIST_EACH (rung, offscreen->findings->proof.rungs)
        unneeded |= !rung->required;
    TextStyle style = {13, INKS.faint, ALIGN_LEFT, area.width};
    offscreen_canvas_text(offscreen, xy(area.x, area.y + 18), style,
                          phrase("Margin is offered over needed%s.%s%s",
                                 offscreen->findings->proof.ascent.saw_all ? "" : ", at least",
                                 unneeded ? " A grey bar is past the goal." : "",
                                 merged ? " +2 is two looser rungs, left out." : ""));
    float y = area.y + HEAD_HEIGHT - 14;
    style.color = INKS.ink;
    offscreen_canvas_text(offscreen, xy(area.x + COLUMNS.name, y), style, phrase("to take"));
    offscreen_canvas_text(offscreen, xy(area.x + COLUMNS.bar + COLUMNS.bar_per_margin - 3, y),
                          style, phrase("1 = just enough"));
    style.align = ALIGN_RIGHT;
    offscreen_canvas_text(offscreen, xy(area.x + COLUMNS.size, y), style, phrase("ball, m"));
    offscreen_canvas_text(offscreen, xy(area.x + COLUMNS.needed, y), style, phrase("needed, m³"));
    offscreen_canvas_text(offscreen, xy(area.x + COLUMNS.offered, y), style, phrase("offered, m³"));
}

void ladder_draw(const OffscreenCanvas *offscreen, Rect area) {
    const Sim *sim = offscreen->findings->sim;
    float room = area.height - HEAD_HEIGHT;
    Rows rows = choose_rows(&offscreen->findings->proof, (int)(room / LEAST_ROW) - 1);
    draw_head(offscreen, area, rows.count < offscreen->findings->proof.rungs.count);
    Rect row = {area.x, area.y + HEAD_HEIGHT, area.width,
                fminf(floorf(room / (rows.count + 1)), MOST_ROW)};
    int marked = marked_rung(&offscreen->findings->proof);
    for (int i = rows.count - 1; i >= 0; i--, row.y += row.height)
        draw_row(offscreen, rows.items[i], rows.items[i].rung == marked, row);
    offscreen_canvas_box(offscreen,
                         (Rect){area.x + COLUMNS.bar + COLUMNS.bar_per_margin - 1,
                                area.y + HEAD_HEIGHT, 2, rows.count * row.height},
                         INKS.ink);
    int kinds = sim->balls[0].rungs_reached;
    draw_name(offscreen, xy(row.x, row.y + row.height / 2), INKS.ink,
              phrase("%d kind%s at the start", kinds, kinds == 1 ? "" : "s"),
              sim->balls[0].diameter_m);
    LIST_FREE(rows);
}
