// What a stand needs to carry on after a restart: its code, its phones' tokens, its queue and its
// drawings. It is kept in the data folder, and also in memory that outlives the game's process, so
// that a crash on a read-only disk loses nothing either.
#pragma once

#include "doodle/doodles.h"
#include "host/host.h"
#include "play/seats.h"
#include "stand/stand.h"

typedef struct Logbook Logbook;

// Call it before keeper_begin, and logbook_open after.
Logbook *logbook_create(const char *data_folder);
// Never fails. After a long break only the code and the house phones are taken up.
void logbook_open(Logbook *logbook);
// Finishes writing. Accepts NULL.
void logbook_destroy(Logbook *logbook);

// Sets the returning seats, the last address, and the code unless one is given. After a crash it
// sets the port too, so that phones find the game again.
void logbook_lend_seats(const Logbook *logbook, HostConfig *config);

// Into a stand that has not run. Whoever had the ball is first in the queue.
void logbook_restore(Logbook *logbook, Stand *stand, Doodles *doodles);

// Call it every frame. Another thread writes what has changed.
void logbook_note(Logbook *logbook, const Stand *stand, const Doodles *doodles, const Seats *seats);

// Why its file is left alone; NULL unless it is.
const char *logbook_warning(const Logbook *logbook);
