// A stand's web pages beyond the phone's own: the board and gallery for everyone, and the
// operator's page, sign and exports.
#pragma once

#include "level/level.h"
#include "round/round.h"
#include "rules/queue/queue.h"
#include "server/server.h"
#include "stand/drawings/drawings.h"
#include "stand/names/block_list.h"
#include "stand/scores/store.h"
#include "stand/settings/settings.h"

enum { PAGES_PIN_DIGITS = 8 };

typedef struct Pages Pages;

// For ServerConfig.
extern const char *const PAGES_ROUTES[];

// What the pages show and change. All of it must outlive them.
typedef struct {
    Server *server;
    Queue *queue;
    Store *store;
    BlockList *block_list;
    const StandSettings *rules; // for the next round
    Overrides *overrides;
    const char *data_folder;
    VisitorDrawings *drawings;
    const RoundOptions *plan; // for its --set and --seed
    bool has_moved_port;      // the usual one was taken
} PagesWorld;

// What changes from frame to frame.
typedef struct {
    double now_s; // never goes back, across restarts too
    const ServerPhone *phones;
    int phone_count;
    const Level *level; // on the screen now
    const Board *board; // its name in the store, and its rules
    int restarts;
    const char *warning; // beyond the store's and the overrides'; NULL for none
} PagesMoment;

// Reads the operator's PIN from its private file, or makes it. Never fails.
Pages *pages_create(const PagesWorld *world);
void pages_destroy(Pages *pages);

// Call it every frame. It answers as many requests as it can without making the frame late.
void pages_serve(Pages *pages, const PagesMoment *moment);

// For a PIN typed at the stand's own keyboard. Guesses are limited.
bool pages_pin_matches(Pages *pages, const char *digits, double now_s);

// The operator has asked for the stand to close.
bool pages_told_to_quit(const Pages *pages);
