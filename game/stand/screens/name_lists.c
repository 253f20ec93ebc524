#include "stand/screens/name_lists.h"

#include "stand/screens/stand_view.h"

static const Color MEDALS[] = {{255, 214, 56, 255}, {205, 212, 224, 255}, {240, 176, 120, 255}};

static void draw_star(Page *page, vec2s centre, float radius) {
    vec2s points[12] = {centre};
    for (int i = 0; i <= 10; i++)
        points[i + 1] = glms_vec2_add(
            centre, glms_vec2_rotate((vec2s){{0, i % 2 ? -radius / 2 : -radius}}, GLM_PIf * i / 5));
    canvas_polygon(page->canvas, points, COUNT_OF(points), ORANGE);
}

// A win is shown by a star and its time.
static void draw_score(Page *page, Rect row, int index) {
    const StandViewScore *score = &stand_view_of(page)->best[index];
    float size = fminf(0.62f * row.height, 0.085f * row.width), y = row.y + row.height / 2;
    if (score->is_latest)
        canvas_panel(page->canvas, row, row.height / 2, DEEP_LEAF);
    vec2s medal = {{row.x + row.height / 2, y}};
    canvas_disc(page->canvas, medal, 0.4f * row.height,
                index < COUNT_OF(MEDALS) ? MEDALS[index] : SAND);
    widgets_text(page, medal.x, y, (TextStyle){size, INK, ALIGN_CENTRE, 0},
                 (const char[]){(char)('1' + index), '\0'});

    ShortText value =
        score->won ? figures_clock(score->seconds) : figures_length(score->diameter_m);
    float right = row.x + row.width - 0.4f * size;
    widgets_text(page, right, y,
                 (TextStyle){size, score->is_latest ? PAPER : DEEP_LEAF, ALIGN_RIGHT, 0},
                 value.text);
    right -= canvas_text_width(page->canvas, size, value.text) + 0.3f * size;
    if (score->won) {
        draw_star(page, (vec2s){{right - 0.4f * size, y}}, 0.5f * size);
        right -= 1.1f * size;
    }
    float left = row.x + 1.1f * row.height;
    widgets_text(page, left, y,
                 (TextStyle){size, score->is_latest ? PAPER : INK, ALIGN_LEFT, right - left},
                 score->name.text);
}

void name_lists_draw_best(Page *page, Rect card) {
    int count = stand_view_of(page)->best_count;
    float row = card.height / (STAND_VIEW_BEST + 1.45f), middle = card.x + card.width / 2;
    widgets_card(page, card, 0.65f * row);
    widgets_text(page, middle, card.y + 0.68f * row,
                 (TextStyle){0.75f * row, INK, ALIGN_CENTRE, card.width - row},
                 SAY(page, "Today's best"));
    for (int i = 0; i < STAND_VIEW_BEST; i++) {
        Rect rect = {card.x + row / 4, card.y + (1.22f + i) * row, card.width - row / 2, row};
        if (i < count) {
            draw_score(page, rect, i);
            continue;
        }
        canvas_disc(page->canvas, (vec2s){{rect.x + row / 2, rect.y + row / 2}}, 0.4f * row, SAND);
        if (i == count)
            widgets_text(page, rect.x + 1.1f * row, rect.y + row / 2,
                         (TextStyle){0.6f * row, PINK, ALIGN_LEFT, rect.width - 1.3f * row},
                         SAY(page, "This could be you!"));
        else
            canvas_panel(page->canvas,
                         (Rect){rect.x + 1.1f * row, rect.y + 0.42f * row, rect.width - 1.5f * row,
                                0.16f * row},
                         row, SAND);
    }
}

typedef struct {
    const char *text;
    float size;
    Color color;
} TextRun;

static float pieces_width(Page *page, const TextRun *pieces, int count, float size) {
    float width = size * (0.6f * count + 0.8f); // the gaps, and the pill's ends
    for (int i = 0; i < count; i++)
        width += canvas_text_width(page->canvas, pieces[i].size, pieces[i].text);
    return width;
}

// Each piece is set by itself, so that a right-to-left name cannot reorder the rest. Where they are
// too wide, the second gives way.
static void draw_pieces(Page *page, vec2s at, const TextRun *pieces, int count, float widest) {
    float size = pieces[1].size, width = pieces_width(page, pieces, count, size);
    float excess = fmaxf(width - widest, 0), x = at.x - (width - excess) / 2;
    widgets_card(page, (Rect){x, at.y - 0.85f * size, width - excess, 1.7f * size}, size);
    x += 0.7f * size;
    for (int i = 0; i < count; i++) {
        float room =
            canvas_text_width(page->canvas, pieces[i].size, pieces[i].text) - (i == 1 ? excess : 0);
        widgets_text(page, x, at.y, (TextStyle){pieces[i].size, pieces[i].color, ALIGN_LEFT, room},
                     pieces[i].text);
        x += room + 0.6f * size;
    }
}

void name_lists_draw_next(Page *page, vec2s at, float size, float widest) {
    const StandView *stand_view = stand_view_of(page);
    for (int named = stand_view->waiting < STAND_VIEW_NEXT ? stand_view->waiting : STAND_VIEW_NEXT;
         named > 0; named--) {
        TextRun pieces[STAND_VIEW_NEXT + 2] = {{SAY(page, "Next"), 0.75f * size, SOFT_INK}};
        int count = 1;
        for (int i = 0; i < named; i++)
            pieces[count++] = (TextRun){stand_view->next[i].text, size, i % 2 ? SKY : INK};
        ShortText more;
        snprintf(more.text, sizeof more.text, "+%d", stand_view->waiting - named);
        if (stand_view->waiting > named)
            pieces[count++] = (TextRun){more.text, 0.85f * size, SOFT_INK};
        if (named == 1 || pieces_width(page, pieces, count, size) <= widest) {
            draw_pieces(page, at, pieces, count, widest);
            return;
        }
    }
}

void name_lists_draw_name(Page *page, vec2s at, TextStyle style, const char *word,
                          const char *name) {
    const TextRun pieces[] = {{word, 0.6f * style.size, SOFT_INK}, {name, style.size, style.color}};
    draw_pieces(page, at, pieces, COUNT_OF(pieces), style.max_width);
}
