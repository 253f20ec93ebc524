// The saved state as JSON. docs/stand.md gives its place.
#pragma once

#include "core/json/node.h"
#include "rules/queue/queue.h"
#include "server/server.h"
#include "stand/drawings/drawings.h"

#include <stdio.h>

enum { SAVED_STATE_FORMAT = 1 };

// Starts zeroed. Of the stand it has the visitors, the past turns, the clock and the pace.
typedef struct {
    char code[WIRE_MAX_CODE_SIZE + 1];
    int64_t written_at; // Unix seconds
    uint32_t address;   // that phones were given
    int port;
    LIST(ServerSeat) seats;
    LIST(VisitorDrawing) drawings; // those under way
    Queue queue;
} SavedStateEntry;

void saved_state_entry_write(const SavedStateEntry *entry, FILE *file);
bool saved_state_entry_read(SavedStateEntry *entry, Node root);
void saved_state_entry_destroy(SavedStateEntry *entry);
