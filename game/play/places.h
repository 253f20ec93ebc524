// Who has which ball. Anyone may take a free place in a party, or give one up, at any time.
#pragma once

#include "play/session.h"

enum { NO_PLACE = -1 };

bool places_are_shared(const Session *session);

// Outside a party it is always the first. NO_PLACE for one who has none.
int places_find(const Session *session, Holder holder);
// The same, but one who has none takes a place if there is one, except at a stand.
int places_claim(Session *session, Holder holder);
// A stand's word.
void places_assign(Session *session, int place, Holder holder, const char *name);
// A bot takes the ball, or it goes. The last person's stays, and waits for whoever comes next.
void places_release(Session *session, int place);

int places_held_count(const Session *session);

// Those whose views share the window, in order: the people's, or every ball's where no person
// plays. There is at least one.
int places_on_show(const Session *session, int places[SIM_MAX_BALLS]);

// The balls in the round, best first.
int places_by_rank(const Sim *sim, int places[SIM_MAX_BALLS]);
