#include "samples.h"

#include "core/memory.h"
#include "platform/libc.h"

#include <stdio.h>
#include <string.h>

enum { EARLIER_SCORES = 16 };

const char *const RESULT_NAMES[] = {"won",  "time-up",  "unsaved", "bare",
                                    "long", "japanese", "party",   NULL};

static const WireResult HELD[] = {
    [SAMPLE_WON] = {1, true, 1.2f, 96, 3, 17, .likeness = "As big as a tractor tyre",
                    "Armchair\nCat\nMilk carton × 2\nBanana × 3", .summary = "Time: 1:23"},
    [SAMPLE_TIME_UP] = {2, false, 0.62f, 41, 12, 17, .likeness = "As big as a beach ball",
                        "Milk carton\nApple × 4\nMatchbox × 12"},
    [SAMPLE_UNSAVED] = {0, false, 0.62f, 41, 0, 0, .likeness = "As big as a beach ball",
                        "Milk carton\nApple × 4\nMatchbox × 12"},
    [SAMPLE_BARE] = {3, false, 0.25f, 0, 0, 0, .likeness = "As big as a football", ""},
    [SAMPLE_LONG] =
        {4, true, 123.45f, 123456, 1234, 12345,
         .likeness = "As big as a fairground wheel with a grandfather clock and two wheelbarrows "
                     "balanced on its top",
         "My neighbours' sleeping tortoise in its box × 1234\n<b>Tom & \"Jerry\"</b> "
         "100%s\nGrandfather clock × 12\nWheelbarrow × 120\nBus shelter × 3\nGarden "
         "shed × 45\nLamp post × 67\nMatchbox × 99999"},
    [SAMPLE_JAPANESE] = {5, true, 1.2f, 96, 1, 17, .likeness = "トラクターのタイヤくらい",
                         "ひじかけいす\nネコ\n牛乳パック × 2\nバナナ × 3"},
    [SAMPLE_PARTY] = {6, false, 0.62f, 41, 70123, 100456, .likeness = "As big as a beach ball",
                      "Milk carton", "Brave Plum", "2nd of 4 in the party"},
};

bool samples_blocks(const char *name) {
    while (*name && strncasecmp(name, "rude", 4) != 0)
        name++;
    return *name;
}

WireResult samples_result(uint32_t score, const WireStatus *status, Language language) {
    bool won = status->phase == WIRE_PHASE_WON;
    WireResult result = HELD[language == i18n_language("ja") ? SAMPLE_JAPANESE
                             : won                           ? SAMPLE_WON
                             : status->picked                ? SAMPLE_TIME_UP
                                                             : SAMPLE_BARE];
    result.score = score;
    result.won = won;
    result.diameter_m = status->diameter_m;
    result.picked = status->picked;
    result.rank_of = EARLIER_SCORES + score;
    result.rank = (uint32_t)(1 + (1 - status->progress) * EARLIER_SCORES);
    memcpy(result.summary, status->summary, sizeof result.summary);
    if (!result.picked)
        result.haul[0] = '\0';
    if (!result.picked && !won)
        result.rank = result.rank_of = 0;
    return result;
}

WireResult samples_held_result(SampleResult which) {
    return HELD[which];
}

void samples_party_result(WireStatus *status) {
    bool won = status->phase == WIRE_PHASE_WON;
    snprintf(status->headline, sizeof status->headline, won ? "You win!" : "Player %d wins!",
             status->player % 4 + 1);
    snprintf(status->summary, sizeof status->summary, "%s of 4 in the party", won ? "1st" : "2nd");
}

WireMenu samples_collection(void) {
    WireMenu menu = {.offered = true,
                     .shows_picture = true,
                     .row_count = 3,
                     .title = "Collection  3 / 20",
                     .rows = {{.label = "Smaller"}, {.label = "Bigger"}, {.label = "Back"}},
                     .card_count = WIRE_MOST_CARDS,
                     .cards = {{"Desk", "× 1", "level-desk.png"},
                               {"バナナ", "× 12", ""},
                               {"<b>Tom & \"Jerry\"</b>", "× 3", ""}}};
    for (int i = 3; i < menu.card_count; i++)
        menu.cards[i] = (WireRow){.label = "?"};
    return menu;
}

void samples_speak(WireStatus *status) {
    if (status->menu.row_count > 0)
        snprintf(status->speech, sizeof status->speech,
                 "Bring me something round.\nNot <b>that</b> & not the cat.");
    else if (status->phase >= WIRE_PHASE_WON)
        snprintf(status->speech, sizeof status->speech, "It glows, I grant you.\nIs that my cat?");
}
