#include "view/ui/widgets.h"

#include "play/host.h"

#include <string.h>

static const float BUTTON_GAP = 8, NARROW_BUTTON = 300, POP_S = 0.25f, FULL_TIMER_S = 15;

void widgets_card(Page *page, Rect rect, float radius) {
    widgets_coloured_card(page, rect, radius, PAPER);
}

void widgets_coloured_card(Page *page, Rect rect, float radius, Color color) {
    Rect shadow = {rect.x, rect.y + 5, rect.width, rect.height};
    canvas_panel_below(page->canvas, shadow, radius, rect.y + rect.height - radius,
                       (Color){44, 47, 62, 70});
    canvas_panel(page->canvas, rect, radius, color);
}

void widgets_text(Page *page, float x, float y, TextStyle style, const char *text) {
    canvas_text(page->canvas, (vec2s){{x, y}}, style, text);
}

void widgets_pill(Page *page, float x, float y, float size, Color color, const char *text) {
    float widest = page->size.x - 4 * size;
    float width = fminf(canvas_text_width(page->canvas, size, text), widest) + 1.6f * size;
    widgets_card(page, (Rect){x - width / 2, y - 0.9f * size, width, 1.8f * size}, 0.9f * size);
    widgets_text(page, x, y, (TextStyle){size, color, ALIGN_CENTRE, widest}, text);
}

void widgets_portrait(Page *page, Rect rect, int kind, Color tint) {
    if (page->portrait_count < MOST_PORTRAITS)
        page->portraits[page->portrait_count++] = (Portrait){rect, kind, tint};
}

static void draw_star(Page *page, vec2s centre, float radius, Color color) {
    vec2s points[10];
    for (int i = 0; i < COUNT_OF(points); i++)
        points[i] =
            glms_vec2_add(centre, glms_vec2_rotate((vec2s){{0, i % 2 ? -0.5f * radius : -radius}},
                                                   GLM_PIf * (float)i / 5));
    for (int i = 0; i < COUNT_OF(points); i += 2)
        canvas_polygon(page->canvas,
                       (vec2s[]){centre, points[(i + 9) % 10], points[i], points[i + 1]}, 4, color);
}

void widgets_stars(Page *page, vec2s centre, float radius, int earned, int count) {
    for (int i = 0; i < count; i++)
        draw_star(
            page,
            (vec2s){{centre.x + 2.1f * radius * ((float)i - (float)(count - 1) / 2), centre.y}},
            radius, i < earned ? GOLD : SAND);
}

void widgets_speech(Page *page, Rect room) {
    const float height = 112, side = 170, size = 26;
    Speech speech = host_speech(page->session, page->language);
    if (!speech.text[0])
        return;
    Rect card = {room.x, room.y + room.height - height, room.width, height};
    widgets_coloured_card(page, card, 32, NIGHT);
    widgets_portrait(page, (Rect){card.x - 14, card.y + height - side + 14, side, side},
                     PORTRAIT_HOST, PAPER);
    TextStyle style = {17, GOLD, ALIGN_LEFT, card.width - side};
    float x = card.x + side - 20;
    widgets_text(page, x, card.y + 20, style, SAY(page, "Madam Mothwick"));
    char *second = strchr(speech.text, '\n');
    if (second)
        *second++ = '\0';
    style = (TextStyle){size, PAPER, ALIGN_LEFT, style.max_width};
    widgets_text(page, x, card.y + 52, style, speech.text);
    widgets_text(page, x, card.y + 86, style, second ? second : "");
}

void widgets_timer(Page *page, vec2s centre, float radius, double seconds) {
    ShortText number;
    snprintf(number.text, sizeof number.text, "%.0f", ceil(seconds));
    canvas_disc(page->canvas, centre, radius, PAPER);
    canvas_arc(page->canvas, centre, 0.82f * radius, 0.17f * radius,
               glm_clamp_zo((float)seconds / FULL_TIMER_S), TOMATO);
    widgets_text(page, centre.x, centre.y, (TextStyle){radius, INK, ALIGN_CENTRE, 1.25f * radius},
                 number.text);
}

void widgets_logo(Page *page, vec2s at, float size) {
    static const char NAME[] = "Korokoro";
    float x = at.x - canvas_text_width(page->canvas, size, NAME) / 2;
    for (int i = 0; NAME[i]; i++) {
        const char letter[] = {NAME[i], '\0'};
        float hop = 0.087f * size * fmaxf(sinf(page->time_s * 3 - i * 0.55f), 0);
        widgets_text(page, x, at.y - hop, (TextStyle){size, widgets_toy_color(i), ALIGN_LEFT, 0},
                     letter);
        x += canvas_text_width(page->canvas, size, letter);
    }
}

void widgets_button(Page *page, Rect rect, bool selected, const char *label, const char *detail) {
    float middle = rect.y + rect.height / 2, mark = rect.x + fminf(rect.height / 2, 27);
    Color ink = selected ? PAPER : INK;
    canvas_panel(page->canvas, rect, rect.height / 2, selected ? DEEP_LEAF : SAND);
    if (selected)
        canvas_polygon(
            page->canvas,
            (vec2s[]){{{mark - 4, middle - 11}}, {{mark + 14, middle}}, {{mark - 4, middle + 11}}},
            3, PAPER);
    if (!*detail) {
        float shift = !selected ? 0 : rect.width < NARROW_BUTTON ? 14 : 6;
        widgets_text(
            page, rect.x + rect.width / 2 + shift, middle,
            (TextStyle){28, ink, ALIGN_CENTRE, rect.width - (selected ? 96 - 2 * shift : 28)},
            label);
        return;
    }
    float detail_width = fminf(canvas_text_width(page->canvas, 26, detail), rect.width / 3);
    widgets_text(page, mark + 28, middle,
                 (TextStyle){28, ink, ALIGN_LEFT, rect.width - detail_width - 96}, label);
    widgets_text(page, rect.x + rect.width - 24, middle,
                 (TextStyle){26, ink, ALIGN_RIGHT, rect.width / 3}, detail);
}

void widgets_menu(Page *page, Rect first) {
    static const char *const LABELS[] = {[CHOICE_PLAY] = "Play here",
                                         [CHOICE_RESUME] = "Keep rolling",
                                         [CHOICE_RESTART] = "Start over",
                                         [CHOICE_NEXT] = "Next mission",
                                         [CHOICE_AGAIN] = "Play again",
                                         [CHOICE_HINTS] = "Turn hints off",
                                         [CHOICE_LOBBY] = "Levels and settings",
                                         [CHOICE_QUIT] = "Quit"};
    Menu menu = session_menu(page->session);
    for (int i = 0; i < menu.count; i++) {
        page->buttons[i] =
            (Rect){first.x, first.y + i * (first.height + BUTTON_GAP), first.width, first.height};
        bool offers_hints = menu.items[i] == CHOICE_HINTS && !page->session->round.hints;
        widgets_button(page, page->buttons[i], i == page->session->selected,
                       SAY(page, offers_hints ? "Turn hints on" : LABELS[menu.items[i]]), "");
    }
}

float widgets_pop(float age_s) {
    return glm_ease_back_out(glm_clamp_zo(age_s / POP_S));
}

Color widgets_toy_color(int index) {
    static const Color COLORS[] = {{238, 66, 56, 255},  {255, 149, 36, 255},  {52, 190, 72, 255},
                                   {47, 140, 235, 255}, {255, 110, 170, 255}, {143, 88, 210, 255}};
    return COLORS[index % COUNT_OF(COLORS)];
}

bool widgets_is_upright(vec2s size) {
    return size.y > 1.3f * size.x;
}
