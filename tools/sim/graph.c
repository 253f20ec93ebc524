#include "graph.h"

#include "core/file.h"
#include "core/text.h"
#include "xml.h"

#include <math.h>
#include <string.h>

enum { WIDTH = 860, LEFT = 76, RIGHT = 24, TOP = 44, PANEL = 190, BETWEEN = 56, LEGEND_ROW = 20 };
enum { LONGEST_LABEL = 110, LETTER_WIDTH = 7, DASHES_FROM = 7 };
static const double LEAST_STEP_PX = 0.4;

// Okabe and Ito's, which colour-blind readers can tell apart.
static const char *const COLORS[DASHES_FROM] = {"#0072b2", "#d55e00", "#009e73", "#cc79a7",
                                                "#e69f00", "#56b4e9", "#000000"};

typedef struct {
    double least, most, step; // of the values
    double from_px, to_px;
} Axis;

typedef LIST(const char *) LineNames;

static void include(Axis *axis, double value) {
    if (isfinite(value)) {
        axis->least = fmin(axis->least, value);
        axis->most = fmax(axis->most, value);
    }
}

static void choose_step(Axis *axis, double steps, double margin) {
    if (axis->least > axis->most)
        axis->least = axis->most = 0;
    double size = fmax(fabs(axis->least), fabs(axis->most)), span = axis->most - axis->least;
    margin = span > 1e-9 * size ? margin * span : size > 0 ? size / 10 : 1;
    axis->least -= margin;
    axis->most += margin;
    double rough = (axis->most - axis->least) / steps, power = pow(10, floor(log10(rough)));
    axis->step = power * (rough > 5 * power ? 10 : rough > 2 * power ? 5 : rough > power ? 2 : 1);
}

static double place(const Axis *axis, double value) {
    double share = (value - axis->least) / (axis->most - axis->least);
    return axis->from_px + fmin(fmax(share, 0), 1) * (axis->to_px - axis->from_px);
}

static void write_label(FILE *file, double x, double y, const char *style, const char *text) {
    size_t size = (size_t)text_fitting_size(text, LONGEST_LABEL);
    fprintf(file, "<text x=\"%.1f\" y=\"%.1f\" %s>", x, y, style);
    xml_write_text(file, text, size);
    fputs(text[size] ? "…</text>\n" : "</text>\n", file);
}

static void write_grid(FILE *file, const Axis *axis, const Axis *other, bool is_across) {
    double first = ceil(axis->least / axis->step);
    for (int i = 0; (first + i) * axis->step <= axis->most; i++) {
        char number[32];
        snprintf(number, sizeof number, "%.10g", (first + i) * axis->step + 0.0);
        double at = place(axis, (first + i) * axis->step);
        if (is_across) {
            fprintf(file, "<path d=\"M%.1f %.0fV%.0f\" stroke=\"#e3e3e3\"/>", at, other->from_px,
                    other->to_px);
            write_label(file, at, other->from_px + 16, "text-anchor=\"middle\"", number);
        } else {
            fprintf(file, "<path d=\"M%.0f %.1fH%.0f\" stroke=\"#e3e3e3\"/>", other->from_px, at,
                    other->to_px);
            write_label(file, other->from_px - 6, at + 4, "text-anchor=\"end\"", number);
        }
    }
}

static int number_of(LineNames *names, const char *name) {
    for (int i = 0; i < names->count; i++) {
        if (strcmp(names->items[i], name) == 0)
            return i;
    }
    LIST_PUSH(*names, name);
    return names->count - 1;
}

static void begin_stroke(FILE *file, int number) {
    fprintf(file,
            "<path class=\"line\" fill=\"none\" stroke-width=\"1.8\" stroke-linejoin=\"round\" "
            "stroke-linecap=\"round\" stroke=\"%s\" ",
            COLORS[number % DASHES_FROM]);
    if (number >= DASHES_FROM)
        fprintf(file, "stroke-dasharray=\"%d 5\" ", 3 * (number / DASHES_FROM));
    fputs("d=\"", file);
}

// A point too near the last to be seen is left out, so that a long trace makes a small file.
static void write_line(FILE *file, const GraphLine *line, int number, const Axis *x,
                       const Axis *y) {
    begin_stroke(file, number);
    GraphPoint last = {NAN, NAN};
    LIST_EACH (point, line->points) {
        GraphPoint at = {place(x, point->x), place(y, point->y)};
        if (!isfinite(point->x) || !isfinite(point->y)) {
            last.x = NAN;
        } else if (isnan(last.x) || fabs(at.x - last.x) + fabs(at.y - last.y) >= LEAST_STEP_PX) {
            fprintf(file, isnan(last.x) ? "M%.1f %.1fh0" : "L%.1f %.1f", at.x, at.y);
            last = at;
        }
    }
    fputs("\"/>\n", file);
}

// A single right value, or a single tick, still shows.
static void write_bounds(FILE *file, const GraphPanel *panel, const Axis *x, const Axis *y) {
    double left = place(x, panel->least.x), top = place(y, panel->most.y);
    fprintf(file,
            "<rect class=\"bounds\" x=\"%.1f\" y=\"%.1f\" width=\"%.1f\" height=\"%.1f\" "
            "fill=\"#009e73\" fill-opacity=\"0.16\" stroke=\"#009e73\"/>\n",
            left - 1, top - 1, place(x, panel->most.x) - left + 2,
            place(y, panel->least.y) - top + 2);
}

static void write_panel(FILE *file, const GraphPanel *panel, const Axis *x, double top,
                        LineNames *names) {
    Axis y = {INFINITY, -INFINITY, 0, top + PANEL, top};
    for (int i = 0; i < panel->lines.count; i++) {
        LIST_EACH (point, panel->lines.items[i].points)
            include(&y, point->y);
    }
    if (panel->has_bounds) {
        include(&y, panel->least.y);
        include(&y, panel->most.y);
    }
    choose_step(&y, 6, 0.06);
    write_label(file, LEFT, top - 8, "font-weight=\"bold\"", panel->title);
    write_grid(file, x, &y, true);
    write_grid(file, &y, x, false);
    fprintf(
        file,
        "<rect x=\"%d\" y=\"%.0f\" width=\"%d\" height=\"%d\" fill=\"none\" stroke=\"#888\"/>\n",
        LEFT, top, WIDTH - LEFT - RIGHT, PANEL);
    if (panel->has_bounds)
        write_bounds(file, panel, x, &y);
    LIST_EACH (line, panel->lines)
        write_line(file, line, number_of(names, line->name), x, &y);
    if (panel->has_mark)
        fprintf(file,
                "<circle cx=\"%.1f\" cy=\"%.1f\" r=\"6\" fill=\"none\" stroke=\"#d55e00\" "
                "stroke-width=\"2.5\"/>\n",
                place(x, panel->mark.x), place(&y, panel->mark.y));
}

// Returns where it ends. With no file, it only measures.
static double write_legend(FILE *file, const LineNames *names, double y) {
    double x = LEFT;
    for (int i = 0; i < names->count; i++) {
        double width = 52 + LETTER_WIDTH * fmin((double)strlen(names->items[i]), LONGEST_LABEL);
        if (x > LEFT && x + width > WIDTH) {
            x = LEFT;
            y += LEGEND_ROW;
        }
        if (file) {
            begin_stroke(file, i);
            fprintf(file, "M%.0f %.0fh24\"/>", x, y - 4);
            write_label(file, x + 30, y, "", names->items[i]);
        }
        x += width;
    }
    return y + LEGEND_ROW;
}

bool graph_save(const Graph *graph, const char *path, Error *error) {
    FILE *file = file_create(path, error);
    if (!file)
        return false;
    Axis x = {INFINITY, -INFINITY, 0, LEFT, WIDTH - RIGHT};
    LineNames names = {0};
    LIST_EACH (panel, graph->panels) {
        LIST_EACH (line, panel->lines) {
            number_of(&names, line->name);
            LIST_EACH (point, line->points)
                include(&x, point->x);
        }
    }
    choose_step(&x, 12, 0);
    double top = graph->title ? TOP + 16 : TOP - 12;
    double bottom = top + graph->panels.count * (PANEL + BETWEEN);
    double height = write_legend(NULL, &names, bottom + 4);
    fprintf(file,
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%.0f\" viewBox=\"0 0 "
            "%d %.0f\" font-family=\"sans-serif\" font-size=\"12\" fill=\"#222\">\n"
            "<rect width=\"100%%\" height=\"100%%\" fill=\"white\"/>\n",
            WIDTH, height, WIDTH, height);
    if (graph->title)
        write_label(file, LEFT, 26, "font-size=\"15\"", graph->title);
    LIST_EACH (panel, graph->panels) {
        write_panel(file, panel, &x, top, &names);
        top += PANEL + BETWEEN;
    }
    write_label(file, (LEFT + WIDTH - RIGHT) / 2.0, bottom - BETWEEN + 36, "text-anchor=\"middle\"",
                graph->across);
    write_legend(file, &names, bottom + 4);
    fputs("</svg>\n", file);
    LIST_FREE(names);
    return file_finish(file, path, error);
}

void graph_destroy(Graph *graph) {
    LIST_EACH (panel, graph->panels) {
        LIST_EACH (line, panel->lines)
            LIST_FREE(line->points);
        LIST_FREE(panel->lines);
    }
    LIST_FREE(graph->panels);
}
