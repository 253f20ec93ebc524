// What the screens are made of, and their colours.
#pragma once

#include "gfx/canvas.h"
#include "play/session.h"
#include "view/panes.h"
#include "view/world/scene.h"

#define INK ((Color){44, 47, 62, 255})
#define SOFT_INK ((Color){104, 104, 122, 255})
#define PAPER ((Color){255, 251, 240, 255})
#define SAND ((Color){240, 226, 198, 255})
#define LEAF ((Color){52, 190, 72, 255})
#define DEEP_LEAF ((Color){28, 140, 52, 255})
#define SKY ((Color){47, 140, 235, 255})
#define SUN ((Color){255, 214, 56, 255})
#define GOLD ((Color){255, 190, 30, 255})
#define ORANGE ((Color){255, 149, 36, 255})
#define PINK ((Color){255, 56, 132, 255})
#define NIGHT ((Color){44, 36, 80, 255})
#define TOMATO ((Color){238, 66, 56, 255})

enum { MOST_BUTTONS = WIRE_MOST_ROWS, MOST_PORTRAITS = COLLECTION_PAGE_SIZE };

enum { PORTRAIT_HOST = -2 };

typedef struct {
    Rect rect; // no width for none
    char picture[WIRE_PICTURE_NAME_SIZE];
} TilePicture;

typedef struct {
    Rect rect;
    int kind;
    Color tint;
} Portrait;

typedef struct Page Page;

// The screens that go over the picture. A mode may bring its own, and move the HUD out of their
// way.
typedef struct {
    void (*draw)(Page *page);
    void (*draw_on_top)(Page *page); // over the miniatures too; may be NULL
    const void *state;               // for those two
    bool shows_join_code;            // at all times, so a party's empty pane needs none
    bool tells_of_phones;            // that are lost, so the HUD need not
    bool keeps_top_clear;            // of news
    float news_height, news_foot, lesson_share_down, upright_badge_share_down;
    float result_pitch_rad, upright_dip_rad; // of the camera
    bool centres_result;                     // its ball, as no card stands beside it
    bool cheers_every_result;                // so one that fell short is not faded to sepia
} ScreenSet;

// One frame's drawing of a screen.
struct Page {
    Canvas *canvas;
    const Session *session;
    const Sim *sim;
    int place; // the one that it is about, whose are the next two
    const Player *player;
    const Ball *ball;
    Panes panes;
    const struct JoinCard *join_card;
    const ScreenSet *set;
    vec2s size;
    float aside; // how much of each side is taken, below the dial and the clock
    float time_s;
    bool phone_lost;
    Language language;
    Rect buttons[MOST_BUTTONS]; // the menu's, as they were drawn
    Portrait portraits[MOST_PORTRAITS];
    int portrait_count;
    TilePicture tile_pictures[MOST_BUTTONS]; // by row
};

#define SAY(page, english) i18n_text(english, (page)->language)

// A screen on its side has room above and below the ball, and none beside it.
bool widgets_is_upright(vec2s size);

void widgets_card(Page *page, Rect rect, float radius);
void widgets_coloured_card(Page *page, Rect rect, float radius, Color color);
void widgets_text(Page *page, float x, float y, TextStyle style, const char *text);

// Centred on `x`, in a card just wide enough.
void widgets_pill(Page *page, float x, float y, float size, Color color, const char *text);

// A turning miniature, drawn over everything else.
void widgets_portrait(Page *page, Rect rect, int kind, Color tint);

// `count` of them in a row about `centre`, of which the first `earned` are filled.
void widgets_stars(Page *page, vec2s centre, float radius, int earned, int count);

// The host and what she says, at the foot of `room`. It draws nothing while she is silent.
void widgets_speech(Page *page, Rect room);

// Seconds in a ring that runs out.
void widgets_timer(Page *page, vec2s centre, float radius, double seconds);

// The game's name, centred on `at`, in letters that hop.
void widgets_logo(Page *page, vec2s at, float size);

// With a mark as well as a colour where it is selected. `detail` may be empty.
void widgets_button(Page *page, Rect rect, bool selected, const char *label, const char *detail);

// The session's menu, one button under another from `first`.
void widgets_menu(Page *page, Rect first);

// Rises from 0, overshoots, and settles at 1: for things that pop into view.
float widgets_pop(float age_s);

// One of a few bright colours.
Color widgets_toy_color(int index);
