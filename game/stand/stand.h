// A demo stand's queue and turns. It has no clock, phone or game: time and news are passed in, so
// that days can be run in seconds.
//
//     attract -> call -> round -> result -> call or attract
#pragma once

#include "base/memory.h"
#include "names/names.h"

// A phone's id, or the stand's own keyboard and gamepads. Zero is nobody.
typedef uint32_t VisitorId;
#define STAND_DESK ((VisitorId)UINT32_MAX)

enum { STAND_MOST_PLACES = 150, STAND_PLACES_PER_ADDRESS = 2 };

typedef enum { STAND_ATTRACT, STAND_CALL, STAND_ROUND, STAND_RESULT } StandPhase;

typedef struct {
    VisitorId id;
    uint32_t address; // in network byte order; 0 for the desk
    Name name;
    bool house;
    WireStage stage;
    WireRemark remark;
    bool setting_up;
    int turns; // lately
} Visitor;

typedef struct {
    LIST(Visitor) visitors;
    LIST(VisitorId) queue; // those waiting or called, in order
    StandPhase phase;
    VisitorId current; // called, playing, or whose result is shown
} Stand;

// NULL for a stranger. It lasts until the next visitor arrives or goes.
Visitor *stand_visitor(const Stand *stand, VisitorId id);

// From 1; 0 for one who is not in the queue.
int stand_place(const Stand *stand, VisitorId id);
double stand_wait_s(const Stand *stand, VisitorId id);

// The operator's. Each that names a visitor returns false for a stranger.

// Ends the call, the round or the result that is on.
void stand_skip(Stand *stand);
// Takes away a place, or ends a turn.
bool stand_remove(Stand *stand, VisitorId id);
bool stand_rename(Stand *stand, VisitorId id, Name name);
bool stand_set_house(Stand *stand, VisitorId id, bool house);
