// The game away from a stand: its menu of missions, levels, keepsakes and settings. The window
// and the phones show the same rows, and choose among them by number.
#pragma once

#include "i18n/figures.h"
#include "i18n/i18n.h"
#include "level/shipped.h"
#include "level/user_levels.h"
#include "play/input/steering.h"
#include "play/lobby/collection.h"
#include "play/lobby/journey.h"
#include "play/lobby/keepsakes.h"
#include "play/playback.h"
#include "protocol/messages.h"
#include "round/config.h"
#include "sim/sim.h"

enum { LOBBY_OWN_LEVEL = SHIPPED_LEVEL_COUNT, LOBBY_FIRST_MISSION };
enum { LOBBY_LANTERNS_A_PAGE = 9, LOBBY_REPLAYS_A_PAGE = 8, LOBBY_OWN_LEVELS_A_PAGE = 7 };

typedef enum {
    LOBBY_SHUT,
    LOBBY_LEVELS_PAGE,
    LOBBY_OWN_LEVELS,
    LOBBY_MODES,
    LOBBY_COLLECTION,
    LOBBY_SETTINGS,
    LOBBY_GIVE_UP,
    LOBBY_JOURNEY,
    LOBBY_CHAPTER,
    LOBBY_BRIEFING, // of the mission that is loaded
    LOBBY_KEEPSAKES,
    LOBBY_LANTERNS,
    LOBBY_REPLAYS,
    LOBBY_WATCHING, // while it is shut over a replay, the controls move the camera
    LOBBY_PAGE_COUNT,
    LOBBY_EDITING // no page: the editor takes the game's place
} LobbyPage;

typedef enum {
    COMPANY_ALONE,
    COMPANY_TOGETHER,
    COMPANY_VERSUS,
    COMPANY_BOTS,
    COMPANY_COUNT
} Company;

typedef struct {
    int level; // in SHIPPED_LEVELS, LOBBY_OWN_LEVEL, or a mission from LOBBY_FIRST_MISSION
    ClockMode mode;
    Company company;
    int own; // which of the lobby's own levels, for LOBBY_OWN_LEVEL
} RoundChoice;

typedef struct {
    SaveFile save_file;
    Collection collection;
    const char *data_folder; // or NULL
    UserLevels own_levels;   // with one that was named at the start
    LobbyPage page;
    int selected, collection_page, chapter;
    KeepsakeList keepsakes; // of the page of lanterns or of replays
    int list_page;          // of those, or of one's own levels
    RoundChoice playing, choosing;
    int given[PREFERENCE_COUNT]; // by a flag, in place of the stored one until it is changed; or -1
    double unsaved_s;            // since the last save
    bool has_round;              // one is paused, and would be lost to another
    bool wants_round;            // of `choosing`; whoever starts it calls lobby_begin
    LobbyPage then; // is shown over that round. LOBBY_WATCHING asks for `watched` instead
    Path watched;
    const char *edited; // for LOBBY_EDITING: a level's name or path, or NULL for a new one
    bool cannot_watch;  // the last that was asked for
    Playback playback;
    bool wants_start; // of the round that waits at its title
    int unpictured;   // a new best, counted from 1, whose ball is to be photographed
    bool is_chosen;   // `playing` came from the menu, and so has its mode's clock
    bool is_new_best; // the last result was
    int first_find;   // the last prop that was the first of its kind, or NO_PROP

} Lobby;

void lobby_open(Lobby *lobby, const char *data_folder);
void lobby_close(Lobby *lobby);

// Opens the page of one's own levels at the one with this path, which may be NULL.
void lobby_show_own_levels(Lobby *lobby, const char *path);
// Those on the page that is shown. Returns how many, and where their numbers begin.
int lobby_own_levels_shown(const Lobby *lobby, const int **numbers);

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
void lobby_note_result(Lobby *lobby, const Sim *sim, bool ranked, FileData replay);

void lobby_note_present(Lobby *lobby, int hat);

// For `unpictured`.
void lobby_keep_picture(Lobby *lobby, FileData png);

// The mission after the one that is being played, where that is open; otherwise -1.
int lobby_next_mission(const Lobby *lobby);

// Asks for its round, with its briefing over it.
void lobby_choose_mission(Lobby *lobby, int mission);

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
    ROW_OWN_LEVEL,
    ROW_MAKE,
    ROW_EDIT,
    ROW_MODE,
    ROW_COMPANY,
    ROW_SETTING,
    ROW_PAGE,
    ROW_TURN,
    ROW_CHAPTER,
    ROW_MISSION,
    ROW_START,
    ROW_WEAR,
    ROW_REPLAY,
    ROW_PAUSE,
    ROW_SPEED,
    ROW_SKIP,
    ROW_FLY,
    ROW_FOLLOW,
    ROW_GIVE_UP,
    ROW_BACK
} RowType;

typedef struct {
    RowType type;
    int value; // which of its type, or the way that a page turns or a replay skips
} MenuRow;

int lobby_rows(const Lobby *lobby, MenuRow rows[WIRE_MOST_ROWS]);
WireMenu lobby_menu(const Lobby *lobby, Language language);

// Of lanterns, replays or one's own levels, whichever are shown.
int lobby_items_a_page(const Lobby *lobby);
int lobby_list_page_count(const Lobby *lobby);

// The level or the mission that a best was on.
Path lobby_name_of_best(const Best *best, Language language);

// "★★☆"
ShortText lobby_stars(int stars);

// The picture of a kind in the book is at LOBBY_KINDS_ROUTE/N.png.
#define LOBBY_KINDS_ROUTE "/kinds"
// The same for one's own levels, by their numbers.
#define LOBBY_LEVELS_ROUTE "/levels"
// The file of a level's picture, by the name that its row gives; empty where there is none.
Path lobby_picture_file(const Lobby *lobby, const char *name);
// By which its results are kept.
const char *lobby_level_key(const Lobby *lobby, RoundChoice choice);
