// The first seconds' lesson: one moving drawing for rolling and one for looking, of whatever the
// player is holding. They stand at the window's sides, clear of the ball.
#include "play/tips.h"
#include "view/ui/pages.h"

static const struct { float width, height, from_middle, beat_s; } SIZES = {230, 214, 290, 0.9f};

static const Color SCREEN = {176, 220, 255, 255}, SKIN = {255, 205, 160, 255};

// A drawing's middle, and the push that it is acting out: right and forward.
typedef struct {
    Page *page;
    vec2s at, push;
} Sketch;

static vec2s beside(const Sketch *sketch, float x, float y) {
    return (vec2s){{sketch->at.x + x, sketch->at.y + y}};
}

static vec2s pushed(const Sketch *sketch, vec2s from, float reach) {
    return (vec2s){{from.x + reach * sketch->push.x, from.y - reach * sketch->push.y}};
}

static void box(const Sketch *sketch, vec2s centre, vec2s size, float radius, Color color) {
    canvas_panel(sketch->page->canvas,
                 (Rect){centre.x - size.x / 2, centre.y - size.y / 2, size.x, size.y}, radius,
                 color);
}

static void knob(const Sketch *sketch, vec2s centre, float radius, Color color) {
    canvas_disc(sketch->page->canvas, centre, radius + 3, INK);
    canvas_disc(sketch->page->canvas, centre, radius, color);
}

// Points that way, lit while the push does.
static void pointer(const Sketch *sketch, vec2s way, float out) {
    vec2s corners[] = {{{out + 15, 0}}, {{out, 12}}, {{out, -12}}};
    for (int i = 0; i < COUNT_OF(corners); i++)
        corners[i] = glms_vec2_add(sketch->at, glms_vec2_rotate(corners[i], atan2f(-way.y, way.x)));
    canvas_polygon(sketch->page->canvas, corners, COUNT_OF(corners),
                   glms_vec2_dot(way, sketch->push) > 0.3f ? PINK : SAND);
}

static void pointers(const Sketch *sketch, float across, float along) {
    for (int sign = -1; sign <= 1; sign += 2) {
        pointer(sketch, (vec2s){{sign, 0}}, across);
        if (along > 0)
            pointer(sketch, (vec2s){{0, sign}}, along);
    }
}

static void key(const Sketch *sketch, const char *letter, vec2s place, vec2s way) {
    bool down = glms_vec2_dot(way, sketch->push) > 0.3f;
    vec2s base = beside(sketch, place.x, place.y), top = {{base.x, base.y - (down ? 0 : 5)}};
    box(sketch, base, (vec2s){{54, 54}}, 13, INK);
    box(sketch, top, (vec2s){{54, 54}}, 13, INK);
    box(sketch, top, (vec2s){{48, 48}}, 10, down ? LEAF : PAPER);
    widgets_text(sketch->page, top.x, top.y, (TextStyle){30, INK, ALIGN_CENTRE, 0}, letter);
}

static void roll_by_keys(const Sketch *sketch) {
    key(sketch, "W", (vec2s){{0, -28}}, (vec2s){{0, 1}});
    key(sketch, "A", (vec2s){{-60, 36}}, (vec2s){{-1, 0}});
    key(sketch, "S", (vec2s){{0, 36}}, (vec2s){{0, -1}});
    key(sketch, "D", (vec2s){{60, 36}}, (vec2s){{1, 0}});
}

static void look_by_keys(const Sketch *sketch) {
    key(sketch, "Q", (vec2s){{-32, 42}}, (vec2s){{-1, 0}});
    key(sketch, "E", (vec2s){{32, 42}}, (vec2s){{1, 0}});
    Sketch face = {sketch->page, beside(sketch, 0, -34), sketch->push};
    for (int side = -1; side <= 1; side += 2) {
        vec2s centre = beside(&face, 24.0f * side, 0);
        box(&face, centre, (vec2s){{46, 60}}, 23, INK);
        box(&face, centre, (vec2s){{40, 54}}, 20, PAPER);
        canvas_disc(face.page->canvas, pushed(&face, centre, 10), 11, INK);
    }
    pointers(&face, 58, 0);
}

static void gamepad(const Sketch *sketch, int used_side) {
    for (int layer = 0; layer < 2; layer++) {
        float inset = 6.0f * layer;
        Color color = layer ? SAND : INK;
        box(sketch, beside(sketch, 0, -12), (vec2s){{170 - inset, 88 - inset}}, 40, color);
        for (int side = -1; side <= 1; side += 2)
            box(sketch, beside(sketch, 62.0f * side, 14), (vec2s){{56 - inset, 96 - inset}}, 28,
                color);
    }
    for (int side = -1; side <= 1; side += 2) {
        vec2s well = beside(sketch, 42.0f * side, -10);
        bool used = side == used_side;
        canvas_disc(sketch->page->canvas, well, used ? 30 : 20, SOFT_INK);
        knob(sketch, pushed(sketch, well, used ? 15 : 0), used ? 17 : 11, used ? LEAF : PAPER);
    }
}

static void roll_by_pad(const Sketch *sketch) {
    gamepad(sketch, -1);
}

static void look_by_pad(const Sketch *sketch) {
    gamepad(sketch, 1);
}

// A point of a phone that is held like a tray and leans with the push, seen from above and behind.
static vec2s on_tray(const Sketch *sketch, vec2s point, float below) {
    float height = -0.42f * (sketch->push.x * point.x + sketch->push.y * point.y) - below;
    float nearness = 1 / (1 + (point.y - 0.6f * height) / 260);
    return beside(sketch, point.x * nearness, -(0.62f * point.y + 0.8f * height) * nearness - 4);
}

static void tray_layer(const Sketch *sketch, vec2s half, float radius, float below, Color color) {
    enum { STEPS = 4 };
    vec2s corners[4 * STEPS];
    for (int i = 0; i < COUNT_OF(corners); i++) {
        int corner = i / STEPS;
        vec2s point = glms_vec2_rotate((vec2s){{radius, 0}},
                                       GLM_PI_2f * (corner + (float)(i % STEPS) / (STEPS - 1)));
        point.x += (half.x - radius) * (corner % 3 ? -1 : 1);
        point.y += (half.y - radius) * (corner < 2 ? 1 : -1);
        corners[i] = on_tray(sketch, point, below);
    }
    canvas_polygon(sketch->page->canvas, corners, COUNT_OF(corners), color);
}

static void roll_by_tilt(const Sketch *sketch) {
    pointers(sketch, 76, 0);
    tray_layer(sketch, (vec2s){{46, 66}}, 13, 9, SOFT_INK);
    tray_layer(sketch, (vec2s){{46, 66}}, 13, 0, INK);
    tray_layer(sketch, (vec2s){{39, 57}}, 7, 0, SCREEN);
    knob(sketch, on_tray(sketch, glms_vec2_mul(sketch->push, (vec2s){{26, 42}}), -14), 14, LEAF);
}

static void roll_by_stick(const Sketch *sketch) {
    pointers(sketch, 56, 56);
    knob(sketch, sketch->at, 46, SAND);
    knob(sketch, pushed(sketch, sketch->at, 24), 21, LEAF);
}

static void look_by_finger(const Sketch *sketch) {
    Sketch phone = {sketch->page, beside(sketch, 0, -16), sketch->push};
    pointers(&phone, 82, 0);
    box(&phone, phone.at, (vec2s){{148, 88}}, 16, INK);
    box(&phone, phone.at, (vec2s){{132, 76}}, 9, SCREEN);
    vec2s tip = pushed(&phone, phone.at, 36);
    canvas_disc(phone.page->canvas, tip, 22, PAPER);
    for (int layer = 0; layer < 2; layer++) {
        float inset = 6.0f * layer;
        Color color = layer ? SKIN : INK;
        box(&phone, (vec2s){{tip.x, tip.y + 24}}, (vec2s){{26 - inset, 70 - inset}}, 13, color);
        box(&phone, (vec2s){{tip.x + 13, tip.y + 56}}, (vec2s){{60 - inset, 54 - inset}}, 20,
            color);
    }
}

typedef struct {
    void (*draw)(const Sketch *);
    const char *words;
} Diagram;

static const Diagram DIAGRAMS[][2] = {
    [HANDS_KEYS] = {{roll_by_keys, "Roll"}, {look_by_keys, "Look"}},
    [HANDS_PAD] = {{roll_by_pad, "Roll"}, {look_by_pad, "Look"}},
    [HANDS_TILT] = {{roll_by_tilt, "Tilt to roll"}, {look_by_finger, "Drag to look"}},
    [HANDS_STICK] = {{roll_by_stick, "Push to roll"}, {look_by_finger, "Drag to look"}},
};

// Out and back in each beat: forward, left and right to roll, and left and right to look.
static vec2s acted_push(float time_s, bool looking) {
    static const vec2s WAYS[] = {{{0, 1}}, {{-1, 0}}, {{1, 0}}};
    float beats = time_s / SIZES.beat_s;
    return glms_vec2_scale(WAYS[looking ? 1 + (int)beats % 2 : (int)beats % 3],
                           fminf(1.3f * fabsf(sinf(GLM_PIf * beats)), 1));
}

static void draw_card(Page *page, bool looking) {
    float time_s = page->player->lesson.taught_s;
    float away = (1 - widgets_pop(time_s / 2)) * (page->size.x / 2 - SIZES.from_middle + 10);
    float middle =
        page->size.x / 2 + (looking ? 1 : -1) * (SIZES.from_middle + SIZES.width / 2 + away);

    Rect card = {middle - SIZES.width / 2, page->size.y * page->set->lesson_share_down, SIZES.width,
                 SIZES.height};
    const Diagram *diagram = &DIAGRAMS[tips_hands(page->session, page->place)][looking];
    widgets_card(page, card, 32);
    diagram->draw(&(Sketch){page, {{middle, card.y + 86}}, acted_push(time_s, looking)});
    widgets_text(page, middle, card.y + card.height - 30,
                 (TextStyle){30, INK, ALIGN_CENTRE, card.width - 24}, SAY(page, diagram->words));
}

void lesson_cards_draw(Page *page) {
    Tips tips = tips_of(page->session, page->place);
    if (tips.teaches_roll)
        draw_card(page, false);
    if (tips.teaches_look)
        draw_card(page, true);
}
