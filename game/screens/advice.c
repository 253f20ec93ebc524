#include "screens/advice.h"

#include <math.h>

static const struct {
    double tips_after_s; // with no phone
    double quiet_s;      // a phone that has joined speaks more often than this
    double forgotten_s;
    double stand_news_s;                // how long a stand speaks of one phone
    double stand_tips_s, stand_cycle_s; // its tips take turns with other things
} TUNING = {20, 5, 60, 12, 8, 28};

static const Advice STAGES[] = {
    [ARRIVAL_NONE] = {MOOD_WAITING, "Use a phone on the same Wi-Fi", {0}},
    [ARRIVAL_OPENED_PAGE] = {MOOD_GOOD, "A phone opened the page", {0}},
    [ARRIVAL_AT_WARNING] = {MOOD_SNAG,
                            "A phone is at the warning",
                            {"The warning is expected", "Chrome: Advanced, Proceed",
                             "Safari: Show Details, then", "visit this website"}},
    [ARRIVAL_WRONG_CODE] = {MOOD_SNAG, "Wrong code: scan again", {0}},
    [ARRIVAL_GAME_FULL] = {MOOD_SNAG, "The game is full", {0}},
    [ARRIVAL_WRONG_VERSION] = {MOOD_SNAG, "That remote needs updating", {0}},
    [ARRIVAL_JOINED] = {MOOD_GOOD, "A phone has joined!", {0}},
    [ARRIVAL_PLAYING] = {MOOD_GOOD, "A phone is playing", {0}},
    [ARRIVAL_LEFT] = {MOOD_WAITING, "The phone has left", {0}},
};
static const Advice GONE_QUIET = {MOOD_SNAG, "The phone has gone quiet", {0}};
static const Advice NOBODY_CAME = {MOOD_WAITING,
                                   "Use a phone on the same Wi-Fi",
                                   {"Page won't open?", "Join this computer's Wi-Fi.",
                                    "Turn mobile data off.", "On guest Wi-Fi? Try a hotspot.",
                                    "Or run  korokoro --doctor"}};
static const Advice LOOPBACK_ONLY = {
    MOOD_SNAG,
    "For this computer only",
    {"No phone can reach this", "Start without --bind", "to let one in."}};

Advice advice_for(Arrival arrival, const Addresses *addresses, double shown_s) {
    if (addresses->offline)
        return STAGES[ARRIVAL_NONE];
    bool seated = arrival.stage == ARRIVAL_JOINED || arrival.stage == ARRIVAL_PLAYING;
    if (arrival.stage != ARRIVAL_NONE && arrival.silent_s < TUNING.forgotten_s)
        return seated && arrival.silent_s > TUNING.quiet_s ? GONE_QUIET : STAGES[arrival.stage];
    if (shown_s < TUNING.tips_after_s)
        return STAGES[ARRIVAL_NONE];
    return address_is_loopback(addresses->items[0].number) ? LOOPBACK_ONLY : NOBODY_CAME;
}

Advice advice_at_stand(Arrival arrival, const Addresses *addresses, double shown_s) {
    bool is_news = STAGES[arrival.stage].mood == MOOD_SNAG || arrival.stage == ARRIVAL_OPENED_PAGE;
    if (!addresses->offline && is_news && arrival.silent_s < TUNING.stand_news_s)
        return STAGES[arrival.stage];
    if (addresses->offline ||
        fmod(shown_s, TUNING.stand_cycle_s) < TUNING.stand_cycle_s - TUNING.stand_tips_s)
        return (Advice){0};
    if (address_is_loopback(addresses->items[0].number))
        return LOOPBACK_ONLY;
    return (Advice){.tips = {"Page won't open?", "Join this stand's Wi-Fi.",
                             "Tap \"stay connected\".", "Turn mobile data off."}};
}
