// What the files of a session share, and nobody else needs.
#pragma once

#include "play/session.h"

// Its result may stand as a best.
bool session_is_ranked(const Session *session);
void session_save_round(Session *session);
// Goes from a round that has been started to its countdown, or straight to play.
void session_open_round(Session *session, bool counts_down);
// Plays the same level from its start.
void session_restart(Session *session);
// A number for `shown_list`.
int session_list_on_show(const Session *session);
