#include "play/result_text.h"
#include "play/tips.h"
#include "sim/missions.h"
#include "sim/outcome.h"
#include "sim/powers.h"
#include "sim/sticking.h"
#include "view/ui/pages.h"

#include <string.h>

static const float MARGIN = 22, DIAL_RADIUS = 72, CHIP_HEIGHT = 60;
// White things are lost on a card, and dark ones on anything much darker than this.
static const Color PORTRAIT_GROUND = {160, 172, 208, 255};
static const float GO_S = 0.8f, HURRY_S = 30;

static void draw_dial(Page *page) {
    const Ball *ball = page->ball;
    vec2s centre = {{MARGIN + DIAL_RADIUS, MARGIN + DIAL_RADIUS}};
    float radius = DIAL_RADIUS + 4 * (1 - widgets_pop(page->player->news.pickup_age_s));
    widgets_card(page, (Rect){centre.x - radius, centre.y - radius, 2 * radius, 2 * radius},
                 radius);
    canvas_arc(page->canvas, centre, radius - 13, 12, 1, SAND);
    if (!missions_hide_size(page->sim))
        canvas_arc(page->canvas, centre, radius - 13, 12,
                   fmaxf(sim_progress(page->sim, ball), 0.002f),
                   page->sim->goal_tick ? GOLD : LEAF);

    ShortText number = outcome_size(page->sim, ball);
    char *unit = strchr(number.text, ' ');
    *unit++ = '\0';
    widgets_text(page, centre.x, centre.y - 7, (TextStyle){42, INK, ALIGN_CENTRE, 94}, number.text);
    widgets_text(page, centre.x, centre.y + 26, (TextStyle){22, SOFT_INK, ALIGN_CENTRE, 0}, unit);
}

typedef struct {
    int kind; // -1 for no picture
    Color tint;
    const char *caption, *text; // the caption may be NULL
    Align align;                // which of its points is at x
    float height;
} Chip;

static void draw_chip(Page *page, float x, float y, Chip chip) {
    const float widest = 360, size = chip.height * 0.44f, caption_size = chip.height * 0.3f;
    float text_width =
        fmaxf(canvas_text_width(page->canvas, size, chip.text),
              chip.caption ? canvas_text_width(page->canvas, caption_size, chip.caption) : 0);
    float inset = chip.kind >= 0 ? chip.height + 10 : chip.height * 0.4f;
    Rect card = {x, y, inset + fminf(text_width, widest) + chip.height * 0.4f, chip.height};
    card.x -= card.width * chip.align / 2;
    widgets_card(page, card, chip.height / 2);
    if (chip.kind >= 0) {
        canvas_disc(page->canvas, (vec2s){{card.x + chip.height / 2 + 1, y + chip.height / 2}},
                    chip.height / 2 - 4, PORTRAIT_GROUND);
        widgets_portrait(page, (Rect){card.x + 2, y + 1, chip.height - 2, chip.height - 2},
                         chip.kind, chip.tint);
    }
    if (chip.caption)
        widgets_text(page, card.x + inset, y + chip.height * 0.26f,
                     (TextStyle){caption_size, SOFT_INK, ALIGN_LEFT, widest}, chip.caption);
    widgets_text(page, card.x + inset, y + chip.height * (chip.caption ? 0.64f : 0.5f),
                 (TextStyle){size, INK, ALIGN_LEFT, widest}, chip.text);
}

static Chip chip_of_kind(const Page *page, int kind, const char *caption, const char *text) {
    return (Chip){kind,       kind_tint(&page->sim->level->kinds.items[kind], 0),
                  caption,    text,
                  ALIGN_LEFT, CHIP_HEIGHT};
}

static void draw_next_kind(Page *page) {
    const Sim *sim = page->sim;
    int kind = sim_next_kind(sim, page->ball);
    if (kind < 0 || sim->level->has_finish || missions_hide_size(sim))
        return;
    double diameter_m = sticking_diameter_for(sim->rules, sim->level->kinds.items[kind].volume_m3);
    if (sim->goal_count > 0 && !missions_type(sim) && diameter_m > sim_goal_diameter(sim))
        return;
    draw_chip(page, MARGIN + 2 * DIAL_RADIUS + 12, MARGIN,
              chip_of_kind(page, kind, SAY(page, "next at"),
                           figures_length(hint_size_needed_m(diameter_m)).text));
}

// A mission's goal takes more words than a size, and so does the next star.
static void draw_mission(Page *page, float y) {
    const Sim *sim = page->sim;
    draw_chip(
        page, page->size.x - MARGIN, y,
        (Chip){-1, PAPER, NULL, outcome_goal(sim, page->language).text, ALIGN_RIGHT, CHIP_HEIGHT});
    if (missions_have_rival(sim) && sim->balls[1].present)
        party_draw_badge(page, (Rect){page->size.x - MARGIN - 250, y + CHIP_HEIGHT + 10, 250, 48},
                         1);
    if (!sim->goal_tick || !outcome_has_stars(sim) || missions_have_rival(sim))
        return;
    Rect card = {page->size.x - MARGIN - 124, y + CHIP_HEIGHT + 10, 124, 44};
    widgets_card(page, card, card.height / 2);
    widgets_stars(page, (vec2s){{card.x + card.width / 2, card.y + card.height / 2 + 1}}, 15,
                  missions_stars_so_far(sim), 3);
}

static void draw_powers(Page *page) {
    const float radius = 36;
    vec2s centre = {{MARGIN + DIAL_RADIUS, MARGIN + 2 * DIAL_RADIUS + 12 + radius}};
    for (Power power = POWER_MAGNET; power < POWER_PRESENT; power++) {
        float share = powers_share_left(page->sim, page->ball, power);
        const Kind *kinds = page->sim->level->kinds.items;
        if (share == 0)
            continue;
        int kind = 0;
        while (kinds[kind].power != power)
            kind++;
        widgets_card(page, (Rect){centre.x - radius, centre.y - radius, 2 * radius, 2 * radius},
                     radius);
        canvas_arc(page->canvas, centre, radius - 6, 7, share, SKY);
        widgets_portrait(page, (Rect){centre.x - 28, centre.y - 28, 56, 56}, kind, PAPER);
        centre.y += 2 * radius + 10;
    }
}

static void draw_goal(Page *page, float y) {
    const Sim *sim = page->sim;
    ShortText text = figures_length(sim->rules.goal_diameter_m);
    Chip chip = {-1, PAPER, SAY(page, "goal"), text.text, ALIGN_RIGHT, CHIP_HEIGHT};
    if (sim->goal_count > 0)
        snprintf(text.text, sizeof text.text, "%d / %d", sim->goal_count - sim->goal_left,
                 sim->goal_count);
    if (sim->level->goal_kinds.count > 0) { // they take turns, even with reduced motion
        int turn = (int)(sim_seconds(sim) / 4);
        int kind = sim->level->goal_kinds.items[turn % sim->level->goal_kinds.count];
        chip = chip_of_kind(page, kind, SAY(page, "goal"), text.text);
        chip.align = ALIGN_RIGHT;
    }
    double best_s = page->session->ghost.best.seconds;
    ShortText best = figures_clock(best_s);
    if (best_s > 0)
        chip = (Chip){-1, PAPER, SAY(page, "Best"), best.text, ALIGN_RIGHT, CHIP_HEIGHT};
    if (sim->goal_count > 0 || sim->rules.goal_diameter_m > 0 || best_s > 0)
        draw_chip(page, page->size.x - MARGIN, y, chip);
}

static void draw_clock(Page *page) {
    double seconds = session_clock_s(page->session);
    bool limited = page->sim->rules.seconds > 0;
    Rect card = {page->size.x - MARGIN - 140, MARGIN, 140, CHIP_HEIGHT};
    widgets_card(page, card, CHIP_HEIGHT / 2);
    widgets_text(page, card.x + card.width / 2, card.y + CHIP_HEIGHT / 2,
                 (TextStyle){36,
                             powers_stop_clock(page->sim)   ? SKY
                             : limited && seconds < HURRY_S ? TOMATO
                                                            : INK,
                             ALIGN_CENTRE, 116},
                 figures_clock(limited ? ceil(seconds) : seconds).text);
}

static void draw_news(Page *page, float foot) {
    const News *news = &page->player->news;
    if (news_shows_pickup(news)) {
        const Placement *placement = &page->sim->props.items[news->pickup].placement;
        bool is_first = page->session->lobby && page->session->lobby->first_find == news->pickup;
        float height = page->set->news_height;
        float y = foot - height - page->set->news_foot - 14 * (1 - widgets_pop(news->pickup_age_s));
        draw_chip(page, MARGIN, y,
                  (Chip){placement->kind, placement->tint, is_first ? SAY(page, "New!") : NULL,
                         kind_name(sim_kind_of(page->sim, news->pickup), 1, page->language),
                         ALIGN_LEFT, height});
    }
    if (news_shows_unlocked(news)) {
        const Kind *kind = &page->sim->level->kinds.items[news->unlocked];
        Chip chip = chip_of_kind(page, news->unlocked, SAY(page, "Now in reach"),
                                 kind_name(kind, 2, page->language));
        bool is_at_foot = page->set->keeps_top_clear;
        chip.align = is_at_foot ? ALIGN_RIGHT : ALIGN_CENTRE;
        chip.height = is_at_foot ? page->set->news_height : 88;
        float away = 120 * (1 - widgets_pop(news->unlocked_age_s));
        if (is_at_foot)
            draw_chip(page, page->size.x - MARGIN, foot - page->set->news_foot - chip.height + away,
                      chip);
        else
            draw_chip(page, page->size.x / 2 + 60, MARGIN - away, chip);
    }
}

static const char *advice(const Page *page) {
    const Session *session = page->session;
    if (session->frozen && !session_is_viewing(session))
        return "Frozen  ·  F5 goes on  ·  F6 steps";
    if (news_shows_rescue(&page->player->news))
        return "Lifted back to open ground";
    if (tips_incident(session, page->place, false))
        return tips_incident(session, page->place, false);
    if (news_shows_switch(&page->player->news))
        return session->round.hints ? "Hints on" : "Hints off";
    if (!session_has_player(session))
        return session->round.config.bot ? "Bot" : "Replay";
    if (page->phone_lost && !page->set->tells_of_phones &&
        page->player->steering.owner == DEVICE_PHONE)
        return "Waiting for the phone to come back";
    return NULL;
}

void hud_draw_status(Page *page) {
    draw_dial(page);
    draw_next_kind(page);
    bool has_clock = !lobby_hides_clock(page->session->lobby);
    if (has_clock)
        draw_clock(page);
    (missions_type(page->sim) || page->sim->goal_tick ? draw_mission : draw_goal)(
        page, MARGIN + (has_clock ? CHIP_HEIGHT + 12 : 0));
    draw_powers(page);
}

static void draw_call(Page *page, float age_s, const char *text) {
    widgets_pill(page, page->size.x / 2, page->size.y * 0.3f - 30 * (1 - widgets_pop(age_s)), 84,
                 LEAF, text);
}

void hud_draw(Page *page) {
    hud_draw_status(page);
    lesson_cards_draw(page);
    float foot = page->size.y - coaching_draw(page);
    draw_news(page, foot);
    if (sim_seconds(page->sim) < GO_S && session_has_player(page->session) &&
        !page->session->frozen)
        draw_call(page, (float)sim_seconds(page->sim), SAY(page, "Roll!"));
    const News *news = &page->player->news;
    if (news_shows_incident(news) && news->incident.type == EVENT_GOAL)
        widgets_pill(page, page->size.x / 2,
                     page->size.y * 0.26f - 30 * (1 - widgets_pop(news->incident_age_s)), 52, LEAF,
                     SAY(page, "Goal! Keep rolling!"));
    else if (advice(page))
        widgets_pill(page, foot < page->size.y ? page->size.x * 0.8f : page->size.x / 2 + 60,
                     foot - MARGIN - 26, 24, INK, SAY(page, advice(page)));
}

void hud_draw_countdown(Page *page) {
    double left_s = session_countdown_s(page->session);
    ShortText number;
    snprintf(number.text, sizeof number.text, "%.0f", fmax(ceil(left_s), 1));
    hud_draw_status(page);
    draw_call(page, (float)(ceil(left_s) - left_s), number.text);
    bool tilts = page->player->phone_tilts && page->player->wants_countdown;
    widgets_pill(page, page->size.x / 2, page->size.y - MARGIN - 40, 34, INK,
                 SAY(page, tilts ? "Hold the phone still, however you like" : "Get ready to roll"));
}
