#include "screens/invitation.h"
#include "screens/pages.h"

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

    vec2s size = INVITATION_SIZE;
    vec2s corner = {{page->size.x - size.x - MARGIN, (page->size.y - size.y - 156) / 2}};
    invitation_draw(page, corner);
    Rect here = {corner.x, corner.y + size.y + 12, size.x, 144};
    widgets_card(page, here, 32);
    widgets_menu(page, (Rect){here.x + 16, here.y + 12, here.width - 32, 46});
    widgets_text(page, here.x + here.width / 2, here.y + 127,
                 (TextStyle){18, SOFT_INK, ALIGN_CENTRE, 0},
                 SAY(page, "keyboard, mouse or gamepad"));

    const char *name = SAY(page, page->sim->level->name);
    float width = fminf(canvas_text_width(page->canvas, 26, name), 500);
    Rect tag = {MARGIN, page->size.y - MARGIN - 40, width + 48, 52};
    widgets_card(page, tag, 26);
    widgets_text(page, tag.x + 24, tag.y + 26, (TextStyle){26, INK, ALIGN_LEFT, 500}, name);
    invitation_draw_help(page, (vec2s){{tag.x, tag.y - 16}}, HELP_WIDTH);
}
