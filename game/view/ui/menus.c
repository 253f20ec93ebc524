#include "view/ui/join_card.h"

#include "play/result_text.h"
#include "sim/missions.h"
#include "sim/outcome.h"
#include "view/ui/pages.h"

static const float MARGIN = 44, LOGO_SIZE = 104;
static const float HELP_WIDTH = 344; // any wider would hide the ball

static void draw_logo(Page *page, Rect card) {
    widgets_logo(page, (vec2s){{card.x + card.width / 2, card.y + 72}}, LOGO_SIZE);
    widgets_text(page, card.x + card.width / 2, card.y + 146,
                 (TextStyle){27, INK, ALIGN_CENTRE, card.width - 40},
                 SAY(page, "Tilt your phone. Roll up everything."));
}

void title_draw(Page *page) {
    Rect logo = {MARGIN, MARGIN - 12, 560, 186};
    widgets_card(page, logo, 40);
    draw_logo(page, logo);

    vec2s size = JOIN_CARD_SIZE;
    vec2s corner = {{page->size.x - size.x - MARGIN, (page->size.y - size.y - 156) / 2}};
    join_card_draw(page, corner);
    Rect here = {corner.x, corner.y + size.y + 12, size.x, 144};
    widgets_card(page, here, 32);
    bool resumes = session_is_resuming(page->session);
    widgets_menu(page, (Rect){here.x + 16, here.y + 12, here.width - 32, resumes ? 35 : 46});
    widgets_text(page, here.x + here.width / 2, here.y + 127,
                 (TextStyle){18, SOFT_INK, ALIGN_CENTRE, 0},
                 resumes ? "" : SAY(page, "keyboard, mouse or gamepad"));

    Path label = paths_format("%s", SAY(page, page->sim->level->name));
    if (resumes)
        label = paths_format("%.200s · %s · %s", label.text,
                             figures_length(page->sim->balls[0].diameter_m).text,
                             figures_clock(session_clock_s(page->session)).text);
    const char *name = label.text;
    float width = fminf(canvas_text_width(page->canvas, 26, name), 500);
    Rect tag = {MARGIN, page->size.y - MARGIN - 40, width + 48, 52};
    widgets_card(page, tag, 26);
    widgets_text(page, tag.x + 24, tag.y + 26, (TextStyle){26, INK, ALIGN_LEFT, 500}, name);
    widgets_speech(page, (Rect){MARGIN, 0, corner.x - MARGIN - 20, tag.y - 14});
    join_card_draw_help(page, (vec2s){{tag.x, tag.y - 16}}, HELP_WIDTH);
}

static const char *const CONTROLS[][3] = {
    {"", "keyboard, mouse", "gamepad"},
    {"Roll", "W A S D, right button", "left stick"},
    {"Look", "Q E R F, drag", "right stick"},
    {"Dash", "Space", "A"},
    {"Turn round", "X", "B"},
    {"Ride along", "V", "Y"},
    {"Hints", "H", ""},
    {"Full screen", "F11", ""},
    {"Look inside", "F3 F4 F5 F6", ""},
};

void pause_draw(Page *page) {
    static const float COLUMNS[] = {36, 176, 416};
    vec2s join_card = JOIN_CARD_SIZE;
    Rect card = {0, (page->size.y - join_card.y) / 2, 556, join_card.y};
    card.x = (page->size.x - card.width - 20 - join_card.x) / 2;
    widgets_card(page, card, 32);
    widgets_text(page, card.x + card.width / 2, card.y + 42, (TextStyle){48, INK, ALIGN_CENTRE, 0},
                 SAY(page, "Paused"));
    widgets_menu(page, (Rect){card.x + 108, card.y + 74, card.width - 216, 38});
    for (int row = 0; row < COUNT_OF(CONTROLS); row++) {
        for (int column = 0; column < COUNT_OF(COLUMNS); column++)
            widgets_text(page, card.x + COLUMNS[column], card.y + 318 + 24.0f * row,
                         (TextStyle){20, row && column ? INK : SOFT_INK, ALIGN_LEFT,
                                     column == 1 ? 230 : 126},
                         SAY(page, CONTROLS[row][column]));
    }
    join_card_draw(page, (vec2s){{card.x + card.width + 20, card.y}});
}

enum { CONFETTI = 90, TROPHIES = 4 };
static const double STAR_EVERY_S = 0.35;

void result_draw_confetti(Page *page) {
    Random random = {1};
    for (int i = 0; i < CONFETTI; i++) {
        float x = random_between(&random, 0, page->size.x),
              speed = random_between(&random, 110, 240);
        float fallen =
            speed * (float)page->session->phase_s - random_between(&random, 0, page->size.y);
        float turn = page->time_s * random_between(&random, 2, 5) + i;
        if (fallen < 0)
            continue;
        vec2s centre = {{x + 18 * sinf(turn / 2), fmodf(fallen, page->size.y + 40) - 20}},
              corners[4];
        for (int corner = 0; corner < 4; corner++) {
            vec2s out = {
                {corner % 3 ? 9 : -9, (corner < 2 ? -1 : 1) * (1 + 5 * fabsf(cosf(turn)))}};
            corners[corner] = glms_vec2_add(centre, glms_vec2_rotate(out, turn / 3));
        }
        canvas_polygon(page->canvas, corners, 4, widgets_toy_color(i));
    }
}

void result_draw_trophies(Page *page, Rect shelf) {
    const Sim *sim = page->sim;
    Trophy trophies[TROPHIES];
    int found = sim_trophies(sim, page->ball, trophies, TROPHIES);
    float side = shelf.width / TROPHIES;
    for (int i = 0; i < found; i++) {
        float x = shelf.x + (shelf.width - found * side) / 2 + i * side;
        ShortText count;
        snprintf(count.text, sizeof count.text, "× %d", trophies[i].count);
        widgets_portrait(page, (Rect){x, shelf.y, side, side}, trophies[i].kind,
                         kind_tint(&sim->level->kinds.items[trophies[i].kind], 0));
        widgets_text(page, x + side / 2, shelf.y + 1.14f * side,
                     (TextStyle){fmaxf(0.225f * side, 22), INK, ALIGN_CENTRE, 0}, count.text);
    }
}

void result_draw(Page *page) {
    static const char *const HEADLINES[] = {[OUTCOME_PLAYING] = "The end",
                                            [OUTCOME_WON] = "All rolled up!",
                                            [OUTCOME_TIMEOUT] = "Time's up!",
                                            [OUTCOME_LOST] = "Oh dear!"};
    const Sim *sim = page->sim;
    const Ball *ball = page->ball;
    if (sim->outcome == OUTCOME_WON && !session_reduces_motion(page->session))
        result_draw_confetti(page);
    Rect card = {0, (page->size.y - 620) / 2, 440, 620};
    card.x = page->size.x - (card.width + 44) * widgets_pop((float)page->session->phase_s / 2);
    float middle = card.x + card.width / 2, widest = card.width - 48;
    widgets_card(page, card, 36);
    widgets_text(page, middle, card.y + 58, (TextStyle){48, INK, ALIGN_CENTRE, widest},
                 sim->outcome == OUTCOME_PLAYING && page->session->round.config.bot
                     ? "The bot gave up"
                     : SAY(page, sim->finisher ? "Finished!"
                                 : sim->goal_tick && missions_are_scored(sim)
                                     ? "You did it!"
                                     : HEADLINES[sim->outcome]));
    bool has_stars = outcome_has_stars(sim),
         shows_score = sim->finisher ||
                       (has_stars && sim->goal_tick && missions_scored_as(sim) != MISSION_EXACT);
    float drop = has_stars ? 44 : 0;
    if (has_stars)
        widgets_stars(page, (vec2s){{middle, card.y + 116}}, 30,
                      (int)fmin(missions_stars(sim), page->session->phase_s / STAR_EVERY_S), 3);
    widgets_text(page, middle, card.y + 144 + drop,
                 (TextStyle){has_stars ? 72 : 88, LEAF, ALIGN_CENTRE, widest},
                 (shows_score ? outcome_score(sim, missions_score(sim), page->language)
                              : figures_length(ball->diameter_m))
                     .text);
    char summary[128];
    snprintf(summary, sizeof summary,
             i18n_plural("%d thing in %s", "%d things in %s", ball->picked_count, page->language),
             ball->picked_count, figures_clock(sim_seconds(sim)).text);
    if (page->session->lobby && page->session->lobby->is_new_best)
        widgets_pill(page, middle, card.y - 6, 26, PINK, SAY(page, "A new best!"));
    int next = missions_stars(sim) + 1;
    if (has_stars && next <= 3)
        snprintf(summary, sizeof summary, SAY(page, "Next ★: %s"),
                 outcome_score_for(sim, next, page->language).text);
    widgets_text(page, middle, card.y + 220 + drop / 2, (TextStyle){28, INK, ALIGN_CENTRE, widest},
                 summary);
    result_draw_trophies(page, (Rect){card.x + 24, card.y + 262, widest, 0});
    bool is_crowded = session_menu(page->session).count > 3;
    widgets_menu(page, (Rect){card.x + 50, card.y + (is_crowded ? 408 : 424), card.width - 100,
                              is_crowded ? 43 : 52});
    widgets_speech(page, (Rect){24, 0, page->size.x - card.width - 84, card.y + card.height});
}
