// The logbook as JSON. docs/stand.md gives its place.
#pragma once

#include "doodle/doodles.h"
#include "host/host.h"
#include "stand/stand.h"
#include "json/node.h"

#include <stdio.h>

enum { LOGBOOK_FORMAT = 1 };

// Starts zeroed. Of the stand it has the visitors, the past turns, the clock and the pace.
typedef struct {
    char code[WIRE_MAX_CODE_SIZE + 1];
    int64_t written_at; // Unix seconds
    uint32_t address;   // that phones were given
    int port;
    LIST(HostSeat) seats;
    LIST(Doodle) doodles; // those under way
    Stand stand;
} LogbookEntry;

void logbook_entry_write(const LogbookEntry *entry, FILE *file);
bool logbook_entry_read(LogbookEntry *entry, Node root);
void logbook_entry_destroy(LogbookEntry *entry);
