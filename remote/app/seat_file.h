// A seat's token, kept between runs in a private file, so that a stand still knows its own remote.
#pragma once

#include "core/error.h"
#include "platform/disk.h"
#include "platform/paths.h"

#include <korokoro_client.h>
#include <stdio.h>

// Starts zeroed, which keeps nothing.
typedef struct {
    Path path;
    const char *code;
    DiskLock lock;       // two remotes with one token would take the seat from each other for ever
    bool keeps_any_seat; // otherwise only the house phone's
    bool has_seat, house;
    KorokoroToken token; // zeros unless the file has a seat in the game with this code
} SeatFile;

// A missing file is no failure. After one, the file is left alone.
bool seat_file_open(SeatFile *seat, const char *path, const char *code, Error *error);
void seat_file_close(SeatFile *seat);

// Writes only what is new and worth keeping. A failure is a warning.
void seat_file_keep(SeatFile *seat, KorokoroToken token, bool house);
