// The coach's words: why to follow the arrow, and how far off the thing just bumped is.
#include "play/tips.h"
#include "view/ui/pages.h"

static const struct {
    float foot, height, text_size, widest_text;
    float badge_radius, badge_share_down, badge_share_aside; // both of the height
    float low_badge_share_down;                              // under a goal of many words

} SIZES = {.foot = 20,
           .height = 76,
           .text_size = 30,
           .widest_text = 700,
           .badge_radius = 48,
           .badge_share_down = 0.23f,
           .badge_share_aside = 0.4f,
           .low_badge_share_down = 0.32f};

static void add_miniature(Page *page, Rect rect, int kind, Color tint) {
    canvas_panel(page->canvas, rect, rect.height / 2, SAND);
    widgets_portrait(page, rect, kind, tint);
}

static const char *restart_advice(const Page *page) {
    static const char *const ADVICE[] = {[HANDS_KEYS] = "Backspace starts over",
                                         [HANDS_PAD] = "Back starts over",
                                         [HANDS_TILT] = "Start over from the phone",
                                         [HANDS_STICK] = "Start over from the phone"};
    return ADVICE[tips_hands(page->session, page->place)];
}

static void draw_hint(Page *page, const Tips *tips) {
    const Sim *sim = page->sim;
    const Hint *hint = tips->hint;
    HintLine line = hint_line(hint, sim->level, page->language);
    float side = SIZES.height - 12, picture_room = SIZES.height + 14,
          end_room = SIZES.height * 0.4f;
    float left = hint->kind >= 0 ? picture_room : end_room,
          right = hint->next_kind >= 0 ? picture_room : end_room;
    float text_width =
        fminf(canvas_text_width(page->canvas, SIZES.text_size, line.text), SIZES.widest_text);
    Rect card = {0, 0, left + text_width + right, SIZES.height};
    card.x = (page->size.x - card.width) / 2;
    card.y = page->size.y - (SIZES.foot + card.height) * widgets_pop(page->player->news.hint_age_s);
    widgets_card(page, card, card.height / 2);
    if (hint->kind >= 0) {
        Rect picture = {card.x + 6, card.y + 6, side, side};
        canvas_panel(page->canvas, (Rect){card.x + 1, card.y + 1, side + 10, side + 10}, side,
                     PINK);
        add_miniature(page, picture, hint->kind,
                      hint->prop == NO_PROP ? kind_tint(&sim->level->kinds.items[hint->kind], 0)
                                            : sim->props.items[hint->prop].placement.tint);
    }
    if (hint->next_kind >= 0)
        add_miniature(page, (Rect){card.x + card.width - 6 - side, card.y + 6, side, side},
                      hint->next_kind, kind_tint(&sim->level->kinds.items[hint->next_kind], 0));
    float middle = card.x + left + text_width / 2;
    widgets_text(page, middle, card.y + card.height * (tips->offers_restart ? 0.34f : 0.5f),
                 (TextStyle){SIZES.text_size, INK, ALIGN_CENTRE, SIZES.widest_text}, line.text);
    if (tips->offers_restart)
        widgets_text(page, middle, card.y + card.height * 0.74f,
                     (TextStyle){24, TOMATO, ALIGN_CENTRE, text_width},
                     SAY(page, restart_advice(page)));
}

// Out of the ball's way, and inside the square that an upright phone is sent.
static vec2s badge_centre(const Page *page) {

    return (vec2s){
        {page->size.x / 2 + glms_vec2_min(page->size) * SIZES.badge_share_aside,
         page->size.y * (widgets_is_upright(page->size) ? page->set->upright_badge_share_down
                         : page->sim->goal_tick || page->sim->level->mission.type
                             ? SIZES.low_badge_share_down
                             : SIZES.badge_share_down)}};
}

void coaching_draw_badge(Page *page) {
    Tips tips = tips_of(page->session, page->place);
    if (!tips.near_miss)
        return;
    const Placement *placement = &page->sim->props.items[tips.near_miss->prop].placement;
    vec2s centre = badge_centre(page);
    float radius = SIZES.badge_radius - 8 * (1 - widgets_pop(tips.near_miss_age_s));
    float inner = radius - 15;
    widgets_card(page, (Rect){centre.x - radius, centre.y - radius, 2 * radius, 2 * radius},
                 radius);
    canvas_arc(page->canvas, centre, radius - 9, 9, 1, SAND);
    canvas_arc(page->canvas, centre, radius - 9, 9,
               (float)page->ball->diameter_m / tips.near_miss->needed_m, ORANGE);
    widgets_portrait(page, (Rect){centre.x - inner, centre.y - inner, 2 * inner, 2 * inner},
                     placement->kind, placement->tint);
}

// Under the badge, which is already in the picture.
static void draw_near_miss(Page *page, const NearMiss *miss) {
    const float widest = 240;
    const char *name = kind_name(sim_kind_of(page->sim, miss->prop), 1, page->language);
    char needs[64];
    snprintf(needs, sizeof needs, SAY(page, "sticks at %s"),
             figures_length(hint_size_needed_m(miss->needed_m)).text);
    float width = fminf(fmaxf(canvas_text_width(page->canvas, 22, name),
                              canvas_text_width(page->canvas, 26, needs)),
                        widest);
    vec2s centre = badge_centre(page);
    centre.x = fminf(centre.x, page->size.x - page->aside - width / 2 - 34);
    Rect card = {centre.x - width / 2 - 26, centre.y + SIZES.badge_radius + 6, width + 52, 66};
    widgets_card(page, card, 30);
    widgets_text(page, centre.x, card.y + 19, (TextStyle){22, SOFT_INK, ALIGN_CENTRE, widest},
                 name);
    widgets_text(page, centre.x, card.y + 45, (TextStyle){26, INK, ALIGN_CENTRE, widest}, needs);
}

float coaching_draw(Page *page) {
    Tips tips = tips_of(page->session, page->place);
    if (tips.near_miss)
        draw_near_miss(page, tips.near_miss);
    if (tips.hint)
        draw_hint(page, &tips);
    return tips.hint ? SIZES.height + SIZES.foot : 0;
}
