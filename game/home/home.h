// The game away from a stand: its menu of levels, modes, settings and the collection. The window
// and the phones show the same rows, and choose among them by number.
#pragma once

#include "controls/steering.h"
#include "home/book.h"
#include "sim/sim.h"
#include "wire/messages.h"

typedef struct {
    const char *key, *name;
    const char *timed_key; // its three-minute version; its own key for a course, which has one mode
} HomeLevel;

enum { HOME_LEVEL_COUNT = 5, HOME_OWN_LEVEL = HOME_LEVEL_COUNT };

extern const HomeLevel HOME_LEVELS[HOME_LEVEL_COUNT];

typedef enum {
    HOME_SHUT,
    HOME_LEVELS_PAGE,
    HOME_MODES,
    HOME_BOOK,
    HOME_SETTINGS,
    HOME_GIVE_UP
} HomePage;

typedef enum {
    COMPANY_ALONE,
    COMPANY_TOGETHER,
    COMPANY_VERSUS,
    COMPANY_BOTS,
    COMPANY_COUNT
} Company;

typedef struct {
    int level; // in HOME_LEVELS, or HOME_OWN_LEVEL
    Mode mode;
    Company company;
} Outing;

typedef struct {
    Keepsakes keepsakes;
    Book book;
    Path own_level, own_name; // one that was named at the start and is not in the menu; or empty
    HomePage page;
    int selected, book_page;
    Outing playing, choosing;
    int given[PREFERENCE_COUNT]; // by a flag, in place of the stored one until it is changed; or -1
    double unsaved_s;            // since the last save
    bool has_round;              // one is paused, and would be lost to another
    bool wants_round;            // of `choosing`; whoever starts it calls home_begin
    bool is_chosen;              // `playing` came from the menu, and so has its mode's clock
    bool is_new_best;            // the last result was
    int first_find;              // the last prop that was the first of its kind, or NO_PROP
    bool locale_is_japanese;
} Home;

void home_open(Home *home, const char *data_folder);
void home_close(Home *home);

// The one last chosen, or else the first.
const char *home_usual_level(const Home *home);

// For the level that the game starts with; `source` is its name or its path.
void home_adopt(Home *home, const char *source, const Level *level);

// What to load for `choosing`, and then its clock and its party.
const char *home_wanted_level(const Home *home);
void home_set_rules(Outing outing, Rules *rules, Tuning *tuning);
// How many balls bots make up.
int home_players(Outing outing);
void home_begin(Home *home);

bool home_hides_clock(const Home *home);

void home_note_pickup(Home *home, const Sim *sim, int prop);
// One that is not `ranked` was played with changed rules.
void home_note_result(Home *home, const Sim *sim, bool ranked);

// Opens the menu, or goes back in it.
void home_back(Home *home);
// `step` is 1, or -1 to take a setting or the book the other way.
void home_choose(Home *home, int index, int step);
void home_move(Home *home, int rows);
// Left and right, on the selected row.
void home_adjust(Home *home, int step);

int home_preference(const Home *home, Preference preference);
void home_prefer(Home *home, Preference preference, int value);
// Call it every frame. What has changed is saved within a second or two.
void home_tend(Home *home, double elapsed_s);
Feel home_feel(const Home *home);

// `device` is whether the phone or the computer in question is set to Japanese.
bool home_speaks_japanese(const Home *home, bool device);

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
    int value; // which level, Mode, Company, Preference or HomePage; or the way that the book turns
} Row;

int home_rows(const Home *home, Row rows[WIRE_MOST_ROWS]);
WireMenu home_menu(const Home *home, bool in_japanese);

// The picture of a kind in the book is at HOME_KINDS_ROUTE/N.png.
#define HOME_KINDS_ROUTE "/kinds"
// By which its results are kept.
const char *home_level_key(const Home *home, int level);
