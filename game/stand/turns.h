// What stand.c, party.c and visitors.c ask of each other. For game/stand alone.
#pragma once

#include "stand/stand.h"

void turns_enter(Stand *stand, StandPhase phase, VisitorId current);
void turns_begin_round(Stand *stand, Visitor *player);
// Gives one who is called the ball.
void turns_admit(Stand *stand, Visitor *player);
// For one who has not answered a call.
void turns_pass_over(Stand *stand, Visitor *called);
void turns_cut_short(Stand *stand, Ending ending);

// A new name, no result and no place.
void visitors_start_afresh(Stand *stand, Visitor *visitor);

// Calls up to four, where the queue is long enough.
bool party_call(Stand *stand);
void party_answer(Stand *stand, Visitor *visitor);
void party_watch(Stand *stand, double elapsed_s);
// Takes a member out, unless they are the last in its call or its round.
bool party_let_go(Stand *stand, const Visitor *visitor);
void party_pass_over_absent(Stand *stand);
