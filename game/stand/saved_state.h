// What a stand needs to carry on after a restart: its code, its phones' tokens, its queue and its
// drawings. It is kept in the data folder, and also in memory that outlives the game's process, so
// that a crash on a read-only disk loses nothing either.
#pragma once

#include "play/seats.h"
#include "rules/queue/queue.h"
#include "server/server.h"
#include "stand/drawings/drawings.h"
#include "stand/supervisor/supervisor.h"

typedef struct SavedState SavedState;

// Never fails. After a long break only the code and the house phones are taken up.
SavedState *saved_state_open(const char *data_folder, LastingMemory *memory);
// Finishes writing. Accepts NULL.
void saved_state_destroy(SavedState *saved_state);

// Sets the returning seats, the last address, and the code unless one is given. After a crash it
// sets the port too, so that phones find the game again.
void saved_state_lend_seats(const SavedState *saved_state, ServerConfig *config);

// Into a stand that has not run. Whoever had the ball is first in the queue.
void saved_state_restore(SavedState *saved_state, Queue *queue, VisitorDrawings *drawings);

// Call it every frame. Another thread writes what has changed.
void saved_state_note(SavedState *saved_state, const Queue *queue, const VisitorDrawings *drawings,
                      const Seats *seats);

// Why its file is left alone; NULL unless it is.
const char *saved_state_warning(const SavedState *saved_state);
