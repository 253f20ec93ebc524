// What the stand's files share.
#pragma once

#include "level/reload.h"
#include "play/mode.h"
#include "play/places.h"
#include "rules/queue/visit.h"
#include "stand/screens/stand_view.h"
#include "stand/stand.h"

#include <time.h>

// What has been seen of one phone.
typedef struct {
    PhoneId id;
    HeardPhone heard;
    int renames;         // of its last score
    WireDrawing drawing; // the answer to its last stroke
    Name judged_name;    // as the block list last saw it, at this revision:
    uint32_t judged_revision;
    double draws_from_s, cheers_from_s;
} StandPhone;

typedef enum { SHOW_NOTHING, SHOW_BOT, SHOW_REPLAY, SHOW_PLAYER } Show;

// Asks for the PIN before the window closes. Starts zeroed.
typedef struct {
    double asked_until_s;
    char digits[PAGES_PIN_DIGITS + 1];
    int digit_count;
} PinPrompt;

struct Stand {
    StandWorld world;
    Queue queue;
    Store *store;
    BlockList *block_list;
    PagesWorld pages_world;
    Pages *pages;
    PinPrompt pin;
    LIST(StandPhone) seen_phones, spare_phones; // in step with the seats

    Show show;
    int leg;                   // of a tour
    Path level_asked;          // what the rules last named, whether it could be loaded or not
    LevelWatch *watch;         // of its files
    Board board;               // of the level on the screen, played alone
    Error level_fault;         // empty unless it could not
    uint32_t replayed, untrue; // scores: the one being shown, and one that no longer plays true

    // The round that a player has, or has just had.
    Visitor player;
    Spot stalls[STORE_MOST_STALLS];
    int stall_count;
    bool was_hinting;
    double unstuck_s; // when, in the round, something was last in reach
    bool held;        // the stand has paused it, not the player
    double held_s;

    VisitorDrawings drawings;
    uint64_t drawings_digest; // of what the saved state keeps of them
    double drops_from_s;
    int last_cheer; // its slot

    StandView stand_view;
    ScoreList scores;
    uint32_t scores_revision;
    uint32_t block_revision;
    int scores_day; // with the revision: what `stand view.best` is of
    uint32_t latest_score;
    VisitorId last_called;
};

// phones.c: from phones to the stand, and back.
void stand_phones_listen(Stand *stand);
void stand_phones_answer(Stand *stand);

// rounds.c: what the session plays.
void stand_rounds_watch(Stand *stand, const LevelSources *sources);
void stand_rounds_direct(Stand *stand, double elapsed_s);

// scoring.c: call it after the ticks of each frame of a player's round.
void scoring_watch(Stand *stand);
// The rules of that board, for the level on the screen.
void scoring_name_rules(const Stand *stand, const SimSettings *settings, Board *board);
// For the ball of one who has left a party that goes on.
void scoring_leave(Stand *stand, int place);
// As the stand closes. A round with nothing to score keeps its place for the next start.
void scoring_close(Stand *stand);

// keyboard.c. The last two are rows of the stand's Mode.
bool keyboard_plays(const Stand *stand);
// Only a use that `confirms` takes a place in the queue.
void keyboard_note_use(Stand *stand, bool confirms);
// Typed so far; -1 while the PIN is not being asked for.
int keyboard_pin_digits(const Stand *stand);
bool keyboard_intercept(Session *session, const DeviceEvent *event);
int keyboard_place(Session *session, Holder holder, bool may_take);

// audience.c
void audience_draw(Stand *stand, StandPhone *seen, const Visitor *visitor,
                   const WireStroke *stroke);
void audience_cheer(Stand *stand, StandPhone *seen, const Visitor *visitor);
WireDrawing audience_drawing_of(const Stand *stand, const StandPhone *seen, const Visitor *visitor);
void audience_note_new_round(Stand *stand);
void audience_tend(Stand *stand, double elapsed_s);

// view.c
void stand_view_update(Stand *stand);

// NULL while all is well.
static inline const char *stand_warning(const Stand *stand) {
    return stand->level_fault.text[0] ? stand->level_fault.text
                                      : saved_state_warning(stand->world.saved_state);
}

static inline int stand_today(void) {
    return store_day_of(time(NULL));
}
