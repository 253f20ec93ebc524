// What stand.c and visitors.c ask of each other. For game/stand alone.
#pragma once

#include "stand/stand.h"

void turns_enter(Stand *stand, StandPhase phase, VisitorId current);
void turns_begin_round(Stand *stand, Visitor *player);
void turns_cut_short(Stand *stand, Ending ending);

// A new name, no result and no place.
void visitors_start_afresh(Stand *stand, Visitor *visitor);
