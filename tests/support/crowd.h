// People at a stand, with all their bad habits, for days of simulated time. What each has been
// through is noted here, apart from the stand's own books, so that a test can judge it.
#pragma once

#include "rules/queue/queue.h"

#define CROWD_STEP_S 0.5

typedef enum {
    HABIT_PROMPT,
    HABIT_LOCKED,  // slow to answer, and sometimes too slow
    HABIT_GONE,    // scans and walks off
    HABIT_TILTER,  // sets up, for a short time or for ever
    HABIT_QUITTER, // gives up the place or the seat, at any moment
    HABIT_HOG,     // queues again at once, from a new tab half the time
    HABIT_FAMILY,  // shares an address
    HABIT_DROPPER, // the Wi-Fi goes, for a short time or for ever
    HABIT_IDLER,
    HABIT_PAUSER, // pauses, and keeps fidgeting
    HABIT_SHARED, // the house phone and the desk
    HABIT_COUNT
} Habit;

typedef struct {
    VisitorId id;
    uint32_t address;
    Habit habit;
    double answer_s;                // from the call
    double trouble_at_s, trouble_s; // when in the round its habit shows, and for how long
    double set_up_until_s;
    double unkept_s;

    WireStage stage;  // as last judged
    double stage_s;   // since when
    bool lost_ball;   // to a crash, so it may have it again ahead of anyone
    bool has_played;  // on this phone or from this address
    bool passed_over; // since a round last began
    int unanswered;
    bool left; // by choice
    double promised_s, joined_s;
} Person;

typedef struct {
    Random random;
    Queue queue;
    LIST(Person) people;
    VisitorId newest_id;
    uint32_t newest_address;
    double round_s, played_s; // of the round that is on: with its holds, and without
    double needs_s;           // to win it
} Crowd;

void crowd_begin(Crowd *crowd, uint64_t seed);
void crowd_destroy(Crowd *crowd);

// Arrivals and departures, everyone's next move, and a step of the stand. Returns whether the round
// that is on is over.
bool crowd_step(Crowd *crowd);

// NULL for one who has gone.
Person *crowd_person(const Crowd *crowd, VisitorId id);
