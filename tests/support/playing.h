// A cmocka fixture whose state is a Session at its title: a two-second round on an open floor, with
// one prop, whose name is long and Japanese, just ahead of the ball.
#pragma once

#include "play/session.h"

int playing_start(void **state);
int playing_end(void **state);

void playing_pass(Session *session, int frames, int frames_per_s);

// Back to the title, in a party whose bots make the balls up to `players`.
void playing_make_party(Session *session, Party party, int players);
