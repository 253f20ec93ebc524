// A demo stand's queue and turns. It has no clock, phone or game: time and news are passed in, so
// that days can be run in seconds. No phase waits for ever on anyone.
//
//     attract -> call -> round -> result -> call or attract
#pragma once

#include "core/memory.h"
#include "core/random.h"
#include "rules/names/names.h"
#include "rules/queue/ending.h"

// A phone's id, or the stand's own keyboard and gamepads. Zero is nobody.
typedef uint32_t VisitorId;
#define QUEUE_KEYBOARD ((VisitorId)UINT32_MAX)

enum {
    QUEUE_MOST_PLACES = 150,
    QUEUE_PLACES_PER_ADDRESS = 2,
    QUEUE_TURNS_REMEMBERED = 512,
    QUEUE_PARTY_SIZE = 4
};

typedef enum { QUEUE_ATTRACT, QUEUE_CALL, QUEUE_ROUND, QUEUE_RESULT } QueuePhase;

// Why a round is standing still.
typedef enum { HOLD_NONE, HOLD_DROPPED, HOLD_SETTING_UP, HOLD_PAUSED } Hold;

typedef struct {
    VisitorId id;
    uint32_t address; // in network byte order; 0 for the keyboard
    Name name;
    bool named_by_operator; // so the visitor cannot change it back
    Language language;
    bool house;
    WireStage stage;
    WireRemark remark;
    WireResult result;
    double finished_s;

    int place;    // from 1; 0 unless waiting
    int turns;    // lately, as of joining the queue
    int misses;   // calls not answered
    int excuses;  // the same while setting up, which do not count against it
    bool resting; // after either, others go first until a round has been played
    bool setting_up;
    double set_up_s;      // when that began
    double ready_until_s; // a call before then needs no answer
    double unheard_s;     // since its phone last spoke
    double lapsed_s;      // when it lost its place while that was silent; 0 unless it did
} Visitor;

typedef struct {
    VisitorId id;
    uint32_t address;
    double began_s;
    uint32_t score; // 0 until it has one
} PastTurn;

// How long each thing has gone on, in the call, round or result that is on.
typedef struct {
    double phase_s;
    double pressed_s;  // while others were waiting
    double answered_s; // since the first of a party did
    double dropped_s, idle_s;
    double held_s, held_pressed_s; // all holds together, and those while others were waiting
} QueueTimers;

// Starts zeroed, but for the first four.
typedef struct {
    Random random;
    double round_s, result_s;
    int party_from; // so many waiting are called four at a time; 0 for never

    LIST(Visitor) visitors; // by id
    LIST(VisitorId) order;  // those waiting or called, in order
    LIST(PastTurn) past_turns;
    QueuePhase phase;
    VisitorId current; // called, playing, or whose result is shown; in a party, one of them
    bool is_party;
    VisitorId party[QUEUE_PARTY_SIZE]; // by place; the first is `current` outside a party
    int recalled; // how many had the ball before a restart, and are yet to be called again
    Hold hold;
    bool must_end; // the round, for this reason:
    Ending ending;
    uint32_t revision; // changes with anything that a restart should keep

    double now_s;
    QueueTimers timers;
    double round_left_s;
    double busy_s;    // spent since a place was last used up
    double shortfall; // by how much places have lately taken less than a whole turn, as a share
} Queue;

// For a stand that has only its visitors, past turns and clock from an earlier run. It lines them
// up by their places again, with whoever had the ball in front.
void queue_resume(Queue *queue);

void queue_destroy(Queue *queue);

// Visitors.

// NULL for a stranger. It lasts until the next visitor arrives or goes.
Visitor *queue_visitor(const Queue *queue, VisitorId id);

// Finds or adds a visitor, who starts with a ready-made name and no place.
Visitor *queue_arrive(Queue *queue, VisitorId id, uint32_t address, Language language);
void queue_depart(Queue *queue, VisitorId id);

// Call it every frame. One whose phone was locked through both calls gets the head of the queue
// back.
void queue_note_silence(Queue *queue, Visitor *visitor, double unheard_s);
// Whether another visitor goes by that name, or by one that differs only in case.
bool queue_name_is_taken(const Queue *queue, const Name *name, VisitorId asker);
Name queue_invent_name(Queue *queue, const Visitor *visitor);
// All but WIRE_WISH_RENAME.
void queue_wish(Queue *queue, Visitor *visitor, WireWishKind wish);

// A touch, a press or a deliberate move: it answers a call, and shows that a player is not idle.
void queue_stir(Queue *queue, Visitor *visitor);

// It has a place, a turn or a fresh result, or is the stand's own, so its seat must be held.
bool queue_keeps(const Queue *queue, const Visitor *visitor);

// From 1; 0 for one who is not waiting.
int queue_place(const Queue *queue, VisitorId id);
int queue_waiting_count(const Queue *queue);

// For one who is not waiting: the wait if they were to join at the back.
double queue_wait_s(const Queue *queue, VisitorId id);

// Turns.

typedef struct {
    bool dropped;  // the player's phone has gone silent
    bool paused;   // by the player
    double left_s; // on the round's clock
} RoundNews;

void queue_advance(Queue *queue, double elapsed_s, RoundNews news);

// Call it once the round is over, or must end, and its scores are safe. There is a result for each
// place, or just one outside a party.
void queue_finish_round(Queue *queue, const WireResult *results);
// For one who has left a party that goes on.
void queue_give_result(Queue *queue, Visitor *visitor, WireResult result);
// Whoever has the ball in that place, or had it for the result that is on; or NULL.
Visitor *queue_player(const Queue *queue, int place);
// Called, playing, or shown in the result.
bool queue_has_place_in_turn(const Queue *queue, VisitorId id);
bool queue_has_answered(const Queue *queue, const Visitor *visitor);

// To answer the call, to come back, or to move. Zero where there is no hurry.
double queue_seconds_left(const Queue *queue);

// The operator's. Each that names a visitor returns false for a stranger.

// Ends the call, the round or the result that is on.
void queue_skip(Queue *queue);
// Takes away a place, or ends a turn.
bool queue_remove(Queue *queue, VisitorId id);
bool queue_set_house(Queue *queue, VisitorId id, bool house);
