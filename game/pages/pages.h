// A stand's web pages beyond the phone's own: the board and gallery for everyone, and the
// operator's page, sign and exports.
#pragma once

#include "doodle/doodles.h"
#include "host/host.h"
#include "house/house_rules.h"
#include "level/level.h"
#include "names/block_list.h"
#include "record/runner.h"
#include "stand/stand.h"
#include "store/store.h"

enum { PAGES_PIN_DIGITS = 8 };

typedef struct Pages Pages;

// For HostConfig.
extern const char *const PAGES_ROUTES[];

// What the pages show and change. All of it must outlive them.
typedef struct {
    Host *host;
    Stand *stand;
    Store *store;
    BlockList *block_list;
    const HouseRules *rules; // for the next round
    Amendments *amendments;
    const char *data_folder;
    Doodles *doodles;
    const RunnerPlan *plan; // for its --set and --seed
    bool has_moved_port;    // the usual one was taken
} PagesWorld;

// What changes from frame to frame.
typedef struct {
    double now_s; // never goes back, across restarts too
    const HostPhone *phones;
    int phone_count;
    const Level *level; // on the screen now
    const Board *board; // its name in the store, and its rules
    int restarts;
    const char *warning; // beyond the store's and the amendments'; NULL for none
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
