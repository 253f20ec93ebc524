// What the remote does at a demo stand with or without a window: it takes a place and a name, stays
// quiet until its turn, and fetches its result's picture. In any other game this does nothing.
#pragma once

#include "core/json/writer.h"
#include "protocol/codec.h"
#include "seat_file.h"

// The caller sets the first group and zeroes the rest.
typedef struct {
    SeatFile seat;
    char name[256];            // to ask for in each new seat; empty for the ready-made one
    bool unattended;           // nobody is there to answer a call, or to ask for the picture
    const char *photos_folder; // NULL: the user's pictures, or none when unattended

    bool has_arrived;
    KorokoroToken token; // of the seat in which it did
    bool had_place, awaits_verdict;

    uint32_t score; // whose picture this is
    WireBytes photo;
    int photo_tries;
    double next_try_s; // zero unless one is due
} Visit;

void visit_destroy(Visit *visit);

// Takes in a ticket or a photo. Returns false where a picture could not be saved.
bool visit_hear(Visit *visit, KorokoroClient *client, const KorokoroEvent *event, Error *error);
// Call it every turn.
void visit_tend(Visit *visit, KorokoroClient *client);

// A stand takes input as a wish to play, so there is none out of turn.
bool visit_may_send_input(const Visit *visit, const KorokoroClient *client, double joined_for_s);
// Waiting or called. `ticket` may be NULL.
bool visit_is_queued(const KorokoroTicket *ticket);

// Under a new name, which `path` is set to.
bool visit_save_photo(const Visit *visit, Path *path, Error *error);

// Why a name was turned down; empty for one that was not.
const char *visit_verdict_text(KorokoroNameVerdict verdict);
void visit_write_ticket(JsonWriter *writer, const KorokoroTicket *ticket);
