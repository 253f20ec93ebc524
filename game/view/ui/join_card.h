// What the join screen says about the last phone, and the tips that go with it.
#pragma once

#include "server/addresses.h"
#include "server/arrivals.h"
#include "server/server.h"
#include "view/ui/qr_code.h"
#include "view/ui/widgets.h"

enum { ADVICE_MOST_TIPS = 6 };

typedef enum { MOOD_WAITING, MOOD_GOOD, MOOD_SNAG } AdviceTone;

typedef struct {
    AdviceTone mood;
    const char *status;
    const char *tips[ADVICE_MOST_TIPS]; // a heading and its lines; the rest are NULL
} Advice;

// `shown_s` is how long the screen has been up.
Advice advice_for(Arrival arrival, const Addresses *addresses, double shown_s);

// The card that a phone joins from: the QR code, the address and code for typing, and how far the
// last phone got. Beside it go the machine's other addresses, and tips when no phone arrives.

#define JOIN_CARD_SIZE ((vec2s){{384, 532}})

// Starts zeroed.
typedef struct JoinCard {
    Qr join;
    char address[128], code[96]; // as they are shown
    Addresses addresses;
    Arrival arrival;
} JoinCard;

void join_card_destroy(JoinCard *join_card);

// Call it every frame. The QR code is made again only when its text changes.
void join_card_follow(JoinCard *join_card, Server *server);

void join_card_draw(Page *page, vec2s top_left);
void join_card_draw_no_signal(Page *page, vec2s foot, float height);

// A card that grows upward from its bottom left corner, where there is anything to say.
void join_card_draw_help(Page *page, vec2s bottom_left, float width);

typedef struct {
    char text[2 * WIRE_MAX_CODE_SIZE];
} CodeLine;

// "code  ROLL42"
CodeLine join_card_code_line(const Page *page);
