// The game away from a stand: its menu of levels, modes, settings and the collection. The window
// and the phones show the same rows, and choose among them by number.
#pragma once

#include "i18n/i18n.h"
#include "level/shipped.h"
#include "play/input/steering.h"
#include "play/lobby/collection.h"
#include "protocol/messages.h"
#include "round/config.h"
#include "sim/sim.h"

enum { LOBBY_OWN_LEVEL = SHIPPED_LEVEL_COUNT };

typedef enum {
    LOBBY_SHUT,
    LOBBY_LEVELS_PAGE,
    LOBBY_MODES,
    LOBBY_COLLECTION,
    LOBBY_SETTINGS,
    LOBBY_GIVE_UP
} LobbyPage;

typedef enum {
    COMPANY_ALONE,
    COMPANY_TOGETHER,
    COMPANY_VERSUS,
    COMPANY_BOTS,
    COMPANY_COUNT
} Company;

typedef struct {
    int level; // in SHIPPED_LEVELS, or LOBBY_OWN_LEVEL
    ClockMode mode;
    Company company;
} RoundChoice;

typedef struct {
    SaveFile save_file;
    Collection collection;
    Path own_level, own_name; // one that was named at the start and is not in the menu; or empty
    LobbyPage page;
    int selected, collection_page;
    RoundChoice playing, choosing;
    int given[PREFERENCE_COUNT]; // by a flag, in place of the stored one until it is changed; or -1
    double unsaved_s;            // since the last save
    bool has_round;              // one is paused, and would be lost to another
    bool wants_round;            // of `choosing`; whoever starts it calls lobby_begin
    bool is_chosen;              // `playing` came from the menu, and so has its mode's clock
    bool is_new_best;            // the last result was
    int first_find;              // the last prop that was the first of its kind, or NO_PROP

} Lobby;

void lobby_open(Lobby *lobby, const char *data_folder);
void lobby_close(Lobby *lobby);

// The one last chosen, or else the first.
const char *lobby_usual_level(const Lobby *lobby);

// For the level that the game starts with; `source` is its name or its path.
void lobby_adopt(Lobby *lobby, const char *source, const Level *level);

// For `choosing`. The caller loads its level.
RoundConfig lobby_round_config(const Lobby *lobby);
void lobby_begin(Lobby *lobby);

bool lobby_hides_clock(const Lobby *lobby);

void lobby_note_pickup(Lobby *lobby, const Sim *sim, int prop);
// One that is not `ranked` was played with changed rules.
void lobby_note_result(Lobby *lobby, const Sim *sim, bool ranked);

// Opens the menu, or goes back in it.
void lobby_back(Lobby *lobby);
// `step` is 1, or -1 to take a setting or the book the other way.
void lobby_choose(Lobby *lobby, int index, int step);
void lobby_move(Lobby *lobby, int rows);
// Left and right, on the selected row.
void lobby_adjust(Lobby *lobby, int step);

int lobby_preference(const Lobby *lobby, Preference preference);
void lobby_prefer(Lobby *lobby, Preference preference, int value);
// Call it every frame. What has changed is saved within a second or two.
void lobby_tend(Lobby *lobby, double elapsed_s);
Feel lobby_feel(const Lobby *lobby);

// The window's. Each phone has its own. Accepts NULL.
Language lobby_language(const Lobby *lobby);

// rows.c
typedef enum {
    ROW_LEVEL,
    ROW_MODE,
    ROW_COMPANY,
    ROW_SETTING,
    ROW_PAGE,
    ROW_TURN,
    ROW_GIVE_UP,
    ROW_BACK
} RowType;

typedef struct {
    RowType type;
    int value; // which level, Mode, Company, Preference or LobbyPage; or the way that the book
               // turns
} MenuRow;

int lobby_rows(const Lobby *lobby, MenuRow rows[WIRE_MOST_ROWS]);
WireMenu lobby_menu(const Lobby *lobby, Language language);

// The picture of a kind in the book is at LOBBY_KINDS_ROUTE/N.png.
#define LOBBY_KINDS_ROUTE "/kinds"
// By which its results are kept.
const char *lobby_level_key(const Lobby *lobby, int level);
