// A stand's routes, as far as a phone needs them: a made-up ball for every score, and a board.
#pragma once

#include "server/server.h"

extern const char *const PHOTO_ROUTES[];

// Answers every request that waits.
void photo_serve(Server *server);

// Takes a PNG as it is. The caller frees the list.
bool photo_read_logo(const char *path, WireBytes *png, Error *error);
