// A round of several: the gathering, a badge on each player's view, and the standings.
#include "play/mode.h"
#include "play/places.h"
#include "play/result_text.h"
#include "play/tips.h"
#include "sim/outcome.h"
#include "view/ui/join_card.h"
#include "view/ui/pages.h"

// Dark enough for white figures, and otherwise as assets/ball.json tints the balls.
static const Color COLORS[SIM_MAX_BALLS] = {
    {36, 164, 56, 255}, {240, 92, 76, 255}, {40, 132, 230, 255}, {143, 88, 210, 255}};
static const float MARGIN = 12, BADGE_HEIGHT = 52, BADGE_WIDTH = 330, RULE = 5, GO_S = 0.8f;

static Words name_of(const Page *page, int place) {
    return outcome_player(page->session, place, page->language);
}

// With a P, so that it is not taken for a rank.
void party_draw_number(Page *page, vec2s at, float radius, int place) {
    canvas_disc(page->canvas, at, radius, COLORS[place]);
    widgets_text(page, at.x, at.y, (TextStyle){1.1f * radius, PAPER, ALIGN_CENTRE, 0},
                 (char[]){'P', (char)('1' + place), 0});
}

static void draw_row(Page *page, Rect row, int place, const char *name, const char *detail) {
    float radius = row.height / 2, size = 0.46f * row.height, middle = row.y + radius;
    float detail_width = canvas_text_width(page->canvas, size, detail);
    party_draw_number(page, (vec2s){{row.x + radius, middle}}, 0.84f * radius, place);
    widgets_text(page, row.x + row.height + 2, middle,
                 (TextStyle){0.85f * size, INK, ALIGN_LEFT,
                             row.width - 1.5f * row.height - detail_width - 6},
                 name);
    widgets_text(page, row.x + row.width - 0.7f * radius, middle,
                 (TextStyle){size, INK, ALIGN_RIGHT, 0}, detail);
}

void party_draw_badge(Page *page, Rect badge, int place) {
    const Ball *ball = &page->sim->balls[place];
    bool leads = ball == sim_winner(page->sim);
    widgets_coloured_card(page, badge, badge.height / 2, leads ? SUN : PAPER);
    draw_row(page, badge, place, name_of(page, place).text, outcome_size(page->sim, ball).text);
}

static void draw_gathering(Page *page) {
    const Session *session = page->session;
    title_draw(page);
    Rect card = {44, 236, 360, 4 * 54 + 74};
    widgets_card(page, card, 32);
    for (int place = 0; place < SIM_MAX_BALLS; place++) {
        bool is_taken = session->players[place].is_held || session->round.bots[place];
        Rect row = {card.x + 14, card.y + 14 + 54 * (float)place, card.width - 28, 48};
        canvas_panel(page->canvas, row, 24, session->players[place].is_held ? SUN : SAND);
        draw_row(page, row, place, is_taken ? name_of(page, place).text : SAY(page, "Free"), "");
    }
    char words[96];
    snprintf(words, sizeof words, SAY(page, "Starts in %d"),
             (int)ceil(session_gathering_s(session)));
    widgets_text(page, card.x + card.width / 2, card.y + card.height - 34,
                 (TextStyle){28, INK, ALIGN_CENTRE, card.width - 40},
                 places_held_count(session) > 0 ? words
                                                : SAY(page, "Join, or push a stick or a key"));
}

static void draw_words(Page *page, Rect pane, int place) {
    const Session *session = page->session;
    const News *news = &session->players[place].news;
    const char *words = tips_incident(session, place, page->language);
    Tips tips = tips_of(session, place);
    HintLine hint;
    if (!words && tips.hint) {
        hint = hint_line(tips.hint, page->sim->level, page->language);
        words = hint.text;
    } else if (!words && news_shows_pickup(news)) {
        words = kind_name(sim_kind_of(page->sim, news->pickup), 1, page->language);
    }
    if (words) {
        float size = 22 * fminf(1, (pane.width - 80) / canvas_text_width(page->canvas, 22, words));
        widgets_pill(page, pane.x + pane.width / 2, pane.y + pane.height - 34, size, INK, words);
    }
}

// Badges keep to the window's sides, which leaves the middle to the clock.
static void draw_panes(Page *page) {
    const Panes *panes = &page->panes;
    bool has_pane[SIM_MAX_BALLS] = {0};
    for (int i = 0; i < panes->count; i++) {
        Rect pane = canvas_rect(page->canvas, panes->viewports[i]);
        if (pane.x > 0)
            canvas_panel(page->canvas, (Rect){pane.x - RULE / 2, 0, RULE, page->size.y}, 0, INK);
        if (panes->viewports[i].y > 0)
            canvas_panel(page->canvas,
                         (Rect){0, pane.y + pane.height - RULE / 2, page->size.x, RULE}, 0, INK);
        float x = pane.x > 0 ? page->size.x - MARGIN - BADGE_WIDTH : MARGIN;
        party_draw_badge(page, (Rect){x, pane.y + MARGIN, BADGE_WIDTH, BADGE_HEIGHT},
                         panes->places[i]);
        if (page->session->phase == PHASE_PLAYING)
            draw_words(page, pane, panes->places[i]);
        has_pane[panes->places[i]] = true;
    }
    float y = MARGIN + BADGE_HEIGHT + 8;
    for (int place = 0; place < SIM_MAX_BALLS; place++) {
        if (has_pane[place] || !page->sim->balls[place].present)
            continue;
        party_draw_badge(page, (Rect){MARGIN, y, 0.6f * BADGE_WIDTH, 0.7f * BADGE_HEIGHT}, place);
        y += 0.7f * BADGE_HEIGHT + 8;
    }
}

static void draw_empty_quarter(Page *page) {
    Rect quarter = {page->size.x / 2, page->size.y / 2, page->size.x / 2, page->size.y / 2};
    canvas_panel(page->canvas, quarter, 0, PAPER);
    float side = 0.62f * fminf(quarter.width, quarter.height),
          middle = quarter.x + quarter.width / 2;
    if (page->set->shows_join_code)
        widgets_logo(page, (vec2s){{middle, quarter.y + quarter.height / 2}}, 72);
    if (page->set->shows_join_code ||
        page->session->phase == PHASE_PAUSED) // each has a code of its own
        return;
    widgets_logo(page, (vec2s){{middle, quarter.y + 0.15f * quarter.height}}, 48);
    qr_draw(&page->join_card->join, page->canvas,
            (vec2s){{middle, quarter.y + 0.6f * quarter.height}}, side, INK);
}

static void draw_clock(Page *page) {
    const Sim *sim = page->sim;
    double seconds = session_clock_s(page->session);
    bool is_together = sim->party == PARTY_TOGETHER && !sim->level->has_finish;
    Rect card = {0, MARGIN, is_together ? 330 : 130, BADGE_HEIGHT};
    card.x = (page->size.x - card.width) / 2;
    widgets_card(page, card, BADGE_HEIGHT / 2);
    widgets_text(
        page, card.x + 65, card.y + BADGE_HEIGHT / 2,
        (TextStyle){32, sim->rules.seconds > 0 && seconds < 30 ? TOMATO : INK, ALIGN_CENTRE, 110},
        figures_clock(sim->rules.seconds > 0 ? ceil(seconds) : seconds).text);
    if (!is_together)
        return;
    char sizes[112];
    snprintf(sizes, sizeof sizes, "%s / %s",
             figures_length(sim_counted_diameter(sim, page->ball)).text,
             figures_length(sim_goal_diameter(sim)).text);
    Rect bar = {card.x + 126, card.y + 33, 182, 11};
    widgets_text(page, bar.x + bar.width / 2, card.y + 18,
                 (TextStyle){21, INK, ALIGN_CENTRE, bar.width}, sizes);
    canvas_panel(page->canvas, bar, 6, SAND);
    bar.width = glm_lerp(bar.height, bar.width, sim_progress(sim, page->ball));
    canvas_panel(page->canvas, bar, 6, LEAF);
}

void party_draw_standings(Page *page) {
    const Sim *sim = page->sim;
    int places[SIM_MAX_BALLS], count = places_by_rank(sim, places);
    bool is_versus = sim->party == PARTY_VERSUS;
    if ((is_versus ? sim_winner(sim) != NULL : sim->outcome == OUTCOME_WON) &&
        !session_reduces_motion(page->session))
        result_draw_confetti(page);
    Rect card = {0, 0, 460,
                 130 + 68 * (float)(count + !is_versus) +
                     (page->session->mode->runs_itself ? 0 : 190)};
    card.y = (page->size.y - card.height) / 2;
    card.x = page->size.x - (card.width + 36) * widgets_pop((float)page->session->phase_s / 2);
    widgets_card(page, card, 36);
    widgets_text(page, card.x + card.width / 2, card.y + 58,
                 (TextStyle){48, INK, ALIGN_CENTRE, card.width - 48},
                 outcome_headline(page->session, NO_PLACE, page->language).text);
    Rect row = {card.x + 20, card.y + 112, card.width - 40, 60};
    for (int i = 0; i < count; i++, row.y += 68) {
        float inset = is_versus ? 66 : 0;
        canvas_panel(page->canvas, row, 30, &sim->balls[places[i]] == sim_winner(sim) ? SUN : SAND);
        if (is_versus)
            widgets_text(page, row.x + 40, row.y + 30, (TextStyle){28, INK, ALIGN_CENTRE, 54},
                         outcome_rank(sim, places[i], page->language));
        draw_row(page, (Rect){row.x + inset, row.y, row.width - inset, row.height}, places[i],
                 name_of(page, places[i]).text,
                 figures_length(sim->balls[places[i]].diameter_m).text);
    }
    if (!is_versus) {
        widgets_text(page, row.x + 20, row.y + 30, (TextStyle){30, INK, ALIGN_LEFT, 170},
                     SAY(page, "Together"));
        widgets_text(page, row.x + row.width - 20, row.y + 30,
                     (TextStyle){44, DEEP_LEAF, ALIGN_RIGHT, 200},
                     figures_length(sim_counted_diameter(sim, page->ball)).text);
    }
    widgets_menu(page, (Rect){card.x + 60, card.y + card.height - 196, card.width - 120, 52});
}

void party_draw_round(Page *page) {
    if (page->panes.count == 3)
        draw_empty_quarter(page);
    draw_panes(page);
    draw_clock(page);
    canvas_flush(page->canvas);
}

void party_draw_start(Page *page) {
    const Session *session = page->session;
    ShortText number;
    snprintf(number.text, sizeof number.text, "%.0f", fmax(ceil(session_countdown_s(session)), 1));
    if (session->phase == PHASE_COUNTDOWN || sim_seconds(page->sim) < GO_S)
        widgets_pill(page, page->size.x / 2, page->size.y / 2, 84, LEAF,
                     session->phase == PHASE_COUNTDOWN ? number.text : SAY(page, "Roll!"));
}

void party_draw(Page *page) {
    Phase phase = page->session->phase;
    if (phase == PHASE_TITLE || phase == PHASE_RESULT) {
        (phase == PHASE_TITLE ? draw_gathering : party_draw_standings)(page);
        return;
    }
    party_draw_round(page);
    (phase == PHASE_PAUSED ? pause_draw : party_draw_start)(page);
}
