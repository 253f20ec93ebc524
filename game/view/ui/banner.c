#include "view/ui/banner.h"

#include "core/log.h"
#include "platform/clock.h"

#include <stdio.h>
#include <string.h>

enum { MOST_LINES = 8 };

static const double RELOADED_S = 1.2, FAILURE_S = 12, SLOW_LOAD_S = 0.3;
static const float WIDEST = 960, INSET = 18, TEXT_SIZE = 20, ROW = 27;
static const Color ALARM = {176, 28, 36, 255}, SLATE = {28, 30, 42, 225},
                   WHITE = {255, 255, 255, 255}, ROSE = {255, 205, 200, 255};

void banner_note_news(Banner *banner, const char *news, double seconds) {
    *banner = (Banner){.news = news, .until_s = clock_seconds() + seconds};
}

void banner_note_reload(Banner *banner, const char *path) {
    banner_note_news(banner, "Reloaded", RELOADED_S);
    log_line("reloaded %s", path);
}

void banner_note_fault(Banner *banner, const Error *fault) {
    *banner = (Banner){.fault = *fault,
                       .advice = "Showing the last good version. Mend the file and save again.",
                       .until_s = INFINITY};
    log_line("%s", fault->text);
    for (char *c = banner->fault.text; *c; c++) {
        if ((unsigned char)*c < ' ')
            *c = ' ';
    }
}

void banner_note_failure(Banner *banner, const Error *fault) {
    banner_note_fault(banner, fault);
    banner->advice = "";
    banner->until_s = clock_seconds() + FAILURE_S;
}

void banner_note_loading(Banner *banner, bool loading) {
    if (loading && !banner->loading)
        banner->loading_since_s = clock_seconds();
    banner->loading = loading;
}

static const char *cut(Error *line, const char *text, int length) {
    snprintf(line->text, sizeof line->text, "%.*s", length, text);
    return line->text;
}

static bool fits(Canvas *canvas, const char *text, int length, float width) {
    return canvas_text_width(canvas, TEXT_SIZE, cut(&(Error){""}, text, length)) <= width;
}

// A line ends after a space or, in a long path, a slash.
static int line_length(Canvas *canvas, const char *text, float width) {
    int length = 0;
    while (text[length]) {
        int longer = length + (int)strcspn(text + length, " /");
        longer += text[longer] != '\0';
        if (length > 0 && !fits(canvas, text, longer, width))
            break;
        length = longer;
    }
    return length;
}

static void draw_fault(const Banner *banner, Canvas *canvas, float width, float top) {
    const char *text = banner->fault.text;
    float panel_width = fminf(width - 2 * INSET, WIDEST), left = (width - panel_width) / 2;
    TextStyle style = {TEXT_SIZE, WHITE, ALIGN_LEFT, panel_width - 2 * INSET};
    vec2s pen = {{left + INSET, top + (INSET + ROW) / 2}};
    for (int line = 1; *text; line++, pen.y += ROW) {
        int length =
            line < MOST_LINES ? line_length(canvas, text, style.max_width) : (int)strlen(text);
        canvas_text(canvas, pen, style, cut(&(Error){""}, text, length));
        text += length;
    }
    style.color = ROSE;
    pen.y -= *banner->advice ? 0 : ROW;
    canvas_text(canvas, pen, style, banner->advice);
    canvas_panel(canvas, (Rect){left, top, panel_width, pen.y + (INSET + ROW) / 2 - top}, 12,
                 ALARM);
}

static void draw_word(const char *word, Canvas *canvas, float width, float top) {
    float pill_width = canvas_text_width(canvas, TEXT_SIZE, word) + 2 * INSET, height = ROW + 10;
    canvas_panel(canvas, (Rect){(width - pill_width) / 2, top, pill_width, height}, height / 2,
                 SLATE);
    canvas_text(canvas, (vec2s){{width / 2, top + height / 2}},
                (TextStyle){TEXT_SIZE, WHITE, ALIGN_CENTRE, 0}, word);
}

void banner_draw(const Banner *banner, Canvas *canvas, float width, float top) {
    double now_s = clock_seconds();
    if (banner->loading && now_s - banner->loading_since_s > SLOW_LOAD_S)
        draw_word("Loading…", canvas, width, top);
    else if (now_s < banner->until_s && banner->fault.text[0])
        draw_fault(banner, canvas, width, top);
    else if (now_s < banner->until_s)
        draw_word(banner->news, canvas, width, top);
    else
        return;
    canvas_flush(canvas);
}
