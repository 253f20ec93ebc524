#include "names.h"

#include <stddef.h>

enum { LATER_NUMBER = 200 };

const char *const PHASE_NAMES[] = {"title", "countdown", "playing", "paused",
                                   "won",   "time-up",   "later",   NULL};
const char *const EVENT_NAMES[] = {"pickup", "bump", "milestone", "won", "later", NULL};
const char *const REFUSAL_NAMES[] = {"wrong-code", "too-many", "full", "version",
                                     "no-seat",    "later",    NULL};
const char *const BUTTON_NAMES[] = {
    "dash", "turn", "recentre", "confirm", "pause", "view", "hints", "restart", "menu",  "row1",
    "row2", "row3", "row4",     "row5",    "row6",  "row7", "row8",  "row9",    "row10", NULL};
const char *const STAGE_NAMES[] = {"visiting", "waiting", "called", "playing",
                                   "finished", "later",   NULL};
const char *const REMARK_NAMES[] = {"none",       "passed-over", "missed",          "address-full",
                                    "queue-full", "removed",     "newcomers-first", "later",
                                    NULL};
const char *const VERDICT_NAMES[] = {"fine",  "empty", "too-long", "blocked",
                                     "taken", "later", NULL};
const char *const WISH_NAMES[] = {"join", "leave", "ready", "set-up", "rename",
                                  "draw", "cheer", "later", NULL};
const char *const DRAWING_NAMES[] = {"closed",  "open",   "try-again", "too-soon",
                                     "held",    "queued", "dropped",   "rolled-up",
                                     "removed", "later",  NULL};

const char *names_word(const char *const *names, int number) {
    while (number-- > 0 && names[1])
        names++;
    return *names;
}

int names_number(const char *const *names, int place) {
    return names[place + 1] ? place : LATER_NUMBER;
}
