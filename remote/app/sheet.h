// What the window says and offers at a stand, out of turn: a few lines and a few buttons, made
// afresh from each ticket. sheet_view.h places and draws them.
#pragma once

#include <korokoro_client.h>

enum { SHEET_MOST_LINES = 10, SHEET_MOST_BUTTONS = 4 };

typedef enum {
    SHEET_NO_ACTION,
    SHEET_START, // join, answer a call or play again
    SHEET_LEAVE,
    SHEET_RENAME,
    SHEET_SAVE,
    SHEET_TAKE_NAME,
    SHEET_CANCEL,
    SHEET_DRAW,
    SHEET_CHEER,
    SHEET_NEXT_COLOR,
    SHEET_SEND_DRAWING,
} SheetAction;

typedef enum {
    SHEET_HEADING,
    SHEET_FIELD,
    SHEET_FIGURE,
    SHEET_PLAIN,
    SHEET_ALERT,
    SHEET_SMALL
} SheetStyle;

typedef enum {
    SHEET_OVER_VIEW, // at the top, leaving the game to be watched
    SHEET_OVER_VEIL,
    SHEET_FLASHING,
    SHEET_BESIDE_PHOTO,
    SHEET_OVER_PAD,
} SheetBackdrop;

typedef struct {
    SheetBackdrop backdrop;
    struct {
        char text[256];
        SheetStyle style;
    } lines[SHEET_MOST_LINES];
    int line_count;
    struct {
        const char *text;
        SheetAction action;
    } buttons[SHEET_MOST_BUTTONS];
    int button_count;
    bool any_press_starts; // its one button is then a big one
} Sheet;

// `notice` is news of the remote's own, and may be empty.
Sheet sheet_of_ticket(const KorokoroTicket *ticket, bool has_photo, const char *notice);
Sheet sheet_of_naming(const KorokoroTicket *ticket, const char *typed, const char *notice);
Sheet sheet_of_drawing(const char *notice);
// Empty where there is nothing to say.
const char *sheet_drawing_news(KorokoroDrawing drawing);
