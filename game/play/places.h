// Who has which ball in a party.
#pragma once

#include "play/session.h"

enum { NO_PLACE = -1 };

bool places_are_shared(const Session *session);

// NO_PLACE for one who has none.
int places_find(const Session *session, Holder holder);
// Gives that ball to the holder, who is shown by `name` unless that is empty.
void places_assign(Session *session, int place, Holder holder, const char *name);
// A bot takes the ball, or it goes. The last person's stays, and waits for whoever comes next.
void places_release(Session *session, int place);

int places_held_count(const Session *session);

// Those whose views share the window, in order: the people's, or every ball's where no person
// plays. There is at least one.
int places_on_show(const Session *session, int places[SIM_MAX_BALLS]);

// The balls in the round, best first.
int places_by_rank(const Sim *sim, int places[SIM_MAX_BALLS]);
