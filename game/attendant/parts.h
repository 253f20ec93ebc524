// What the attendant's files share.
#pragma once

#include "attendant/attendant.h"
#include "watch/level_watch.h"

#include <time.h>

// What has been seen of one phone.
typedef struct {
    PhoneId id;
    uint32_t wish;
    WireNameVerdict name_verdict;
    bool has_steered;
    WireInput input;
    vec3s resting_accel; // a phone that was put down still leans, but no longer moves
    int renames;         // of its last score
    WireDrawing drawing; // the answer to its last stroke
    Name judged_name;    // as the block list last saw it, at this revision:
    uint32_t judged_revision;
    double draws_from_s, cheers_from_s;
} Guest;

typedef enum { SHOW_NOTHING, SHOW_BOT, SHOW_REPLAY, SHOW_PLAYER } Show;

struct Attendant {
    AttendantWorld world;
    Stand stand;
    Store *store;
    BlockList *block_list;
    PagesWorld pages_world;
    Pages *pages;
    LIST(Guest) guests, spare_guests; // in step with the seats

    Show show;
    int leg;                   // of a tour
    Path level_asked;          // what the rules last named, whether it could be loaded or not
    LevelWatch *watch;         // of its files
    Board board;               // of the level on the screen, played alone
    Error level_fault;         // empty unless it could not
    uint32_t replayed, untrue; // scores: the one being shown, and one that no longer plays true

    // The round that a player has, or has just had.
    Visitor player;
    FileData recording;
    Spot stalls[STORE_MOST_STALLS];
    int stall_count;
    bool was_hinting;
    double unstuck_s; // when, in the round, something was last in reach
    bool held;        // the stand has paused it, not the player
    double held_s;

    Doodles doodles;
    uint64_t doodles_digest; // of what the logbook keeps of them
    double drops_from_s;
    int last_cheer; // its slot

    Marquee marquee;
    ScoreList scores;
    uint32_t scores_revision;
    uint32_t block_revision;
    int scores_day; // with the revision: what `marquee.best` is of
    uint32_t latest_score;
    VisitorId last_called;
};

// reception.c: from phones to the stand, and back.
void reception_listen(Attendant *attendant);
void reception_answer(Attendant *attendant);

// showing.c: what the session plays.
void showing_watch(Attendant *attendant, const LevelSources *sources);
void showing_direct(Attendant *attendant, double elapsed_s);

// scoring.c: call it after the ticks of each frame of a player's round.
void scoring_watch(Attendant *attendant);
// The rules of that board, for the level on the screen.
void scoring_name_rules(const Attendant *attendant, const SimSettings *settings, Board *board);
// For the ball of one who has left a party that goes on.
void scoring_leave(Attendant *attendant, int place);
// As the stand closes. A round with nothing to score keeps its place for the next start.
void scoring_close(Attendant *attendant);

// audience.c
void audience_draw(Attendant *attendant, Guest *guest, const Visitor *visitor,
                   const WireStroke *stroke);
void audience_cheer(Attendant *attendant, Guest *guest, const Visitor *visitor);
WireDrawing audience_drawing_of(const Attendant *attendant, const Guest *guest,
                                const Visitor *visitor);
void audience_note_new_round(Attendant *attendant);
void audience_tend(Attendant *attendant, double elapsed_s);

// billboard.c
void billboard_update(Attendant *attendant, int key_digits);

// NULL while all is well.
static inline const char *attendant_warning(const Attendant *attendant) {
    return attendant->level_fault.text[0] ? attendant->level_fault.text
                                          : logbook_warning(attendant->world.logbook);
}

static inline int attendant_today(void) {
    return store_day_of(time(NULL));
}
