#include "home/home.h"

#include "home/phrases.h"
#include "sim/round.h"

#include <string.h>

enum { VOLUME_STEP = 20, USUAL_ROUND_S = 180, SAVE_EVERY_S = 1 };

const HomeLevel HOME_LEVELS[HOME_LEVEL_COUNT] = {{"desk", "The desk", "desk-3min"},
                                                 {"room", "The living room", "room-3min"},
                                                 {"garden", "The garden", "garden-3min"},
                                                 {"town", "The town", "town-3min"},
                                                 {"shrine", "The shrine", "shrine"}};

static bool locale_is_japanese(void) {
    static const char *const NAMES[] = {"LC_ALL", "LC_MESSAGES", "LANG"};
    for (int i = 0; i < COUNT_OF(NAMES); i++) {
        const char *locale = getenv(NAMES[i]);
        if (locale && *locale)
            return phrases_is_japanese(locale);
    }
    return false;
}

void home_open(Home *home, const char *data_folder) {
    *home = (Home){.first_find = NO_PROP, .locale_is_japanese = locale_is_japanese()};
    for (int i = 0; i < PREFERENCE_COUNT; i++)
        home->given[i] = -1;
    keepsakes_open(&home->keepsakes, data_folder);
}

void home_close(Home *home) {
    keepsakes_close(&home->keepsakes);
    book_destroy(&home->book);
}

const char *home_usual_level(const Home *home) {
    for (int i = 0; i < HOME_LEVEL_COUNT && home->keepsakes.level; i++) {
        if (strcmp(home->keepsakes.level, HOME_LEVELS[i].key) == 0)
            return HOME_LEVELS[i].key;
    }
    return HOME_LEVELS[0].key;
}

void home_adopt(Home *home, const char *source, const Level *level) {
    home->playing =
        (Outing){HOME_OWN_LEVEL, level->rules.seconds > 0 ? MODE_TIMED : MODE_FREE, COMPANY_ALONE};
    for (int i = 0; i < HOME_LEVEL_COUNT; i++) {
        if (strcmp(source, HOME_LEVELS[i].key) == 0 ||
            strcmp(source, HOME_LEVELS[i].timed_key) == 0)
            home->playing.level = i;
    }
    if (home->playing.level != HOME_OWN_LEVEL)
        return;
    home->own_level = paths_format("%s", source);
    home->own_name = paths_format("%.200s", level->name);
}

const char *home_level_key(const Home *home, int level) {
    return level == HOME_OWN_LEVEL ? home->own_level.text : HOME_LEVELS[level].key;
}

const char *home_wanted_level(const Home *home) {
    Outing outing = home->choosing;
    return outing.level == HOME_OWN_LEVEL || outing.mode == MODE_FREE
               ? home_level_key(home, outing.level)
               : HOME_LEVELS[outing.level].timed_key;
}

int home_players(Outing outing) {
    return outing.company == COMPANY_BOTS ? SIM_MAX_BALLS : 0;
}

void home_set_rules(Outing outing, Rules *rules, Tuning *tuning) {
    tuning->party = outing.company == COMPANY_ALONE      ? PARTY_NONE
                    : outing.company == COMPANY_TOGETHER ? PARTY_TOGETHER
                                                         : PARTY_VERSUS;
    if (outing.mode != MODE_TIMED)
        rules->seconds = 0;
    else if (rules->seconds == 0)
        rules->seconds = USUAL_ROUND_S;
}

void home_begin(Home *home) {
    home->playing = home->choosing;
    home->is_chosen = true;
    home->page = HOME_SHUT;
    if (home->playing.level != HOME_OWN_LEVEL) {
        home->keepsakes.level = HOME_LEVELS[home->playing.level].key;
        home->keepsakes.changed = true;
    }
}

bool home_hides_clock(const Home *home) {
    return home && home->is_chosen && home->playing.mode == MODE_FREE;
}

void home_note_pickup(Home *home, const Sim *sim, int prop) {
    const Kind *kind = sim_kind_of(sim, prop);
    bool is_first = keepsakes_collect(
        &home->keepsakes, (Collected){kind->id, kind->name, phrases_name_of(kind, true), 1});
    home->first_find = is_first ? prop : NO_PROP;
}

void home_note_result(Home *home, const Sim *sim, bool ranked) {
    home->is_new_best =
        ranked && sim->balls[0].picked_count > 0 &&
        keepsakes_note_result(&home->keepsakes,
                              (Best){home_level_key(home, home->playing.level), home->playing.mode,
                                     sim->outcome == OUTCOME_WON, round_seconds(sim),
                                     sim->balls[0].diameter_m});
    keepsakes_save(&home->keepsakes);
}

static void show(Home *home, HomePage page, int selected) {
    home->page = page;
    home->selected = selected;
    if (page == HOME_BOOK)
        book_open(&home->book, &home->keepsakes);
}

void home_back(Home *home) {
    if (home->page == HOME_SHUT)
        home->choosing = home->playing;
    show(home, home->page == HOME_LEVELS_PAGE ? HOME_SHUT : HOME_LEVELS_PAGE, home->choosing.level);
}

void home_tend(Home *home, double elapsed_s) {
    home->unsaved_s += elapsed_s;
    if (home->unsaved_s < SAVE_EVERY_S)
        return;
    home->unsaved_s = 0;
    keepsakes_save(&home->keepsakes);
}

int home_preference(const Home *home, Preference preference) {
    int given = home->given[preference];
    return given >= 0 ? given : home->keepsakes.preferences[preference];
}

void home_prefer(Home *home, Preference preference, int value) {
    home->given[preference] = -1;
    home->keepsakes.changed |= home->keepsakes.preferences[preference] != value;
    home->keepsakes.preferences[preference] = value;
}

static void step_preference(Home *home, Preference preference, int step) {
    int most = PREFERENCES[preference].most, size = most > VOLUME_STEP ? VOLUME_STEP : 1,
        count = most / size + 1;
    home_prefer(home, preference,
                (home_preference(home, preference) / size + count + step) % count * size);
}

static void turn_book(Home *home, int step) {
    int count = book_page_count(&home->book);
    home->book_page = (home->book_page + count + step) % count;
}

void home_choose(Home *home, int index, int step) {
    Row rows[WIRE_MOST_ROWS];
    if (index < 0 || index >= home_rows(home, rows))
        return;
    home->selected = index;
    Row row = rows[index];
    switch (row.type) {
    case ROW_LEVEL:
        home->choosing.level = row.value;
        show(home, HOME_MODES, 0);
        break;
    case ROW_MODE:
    case ROW_COMPANY:
        home->choosing.mode = row.type == ROW_MODE ? (Mode)row.value : MODE_TIMED;
        home->choosing.company = row.type == ROW_MODE ? COMPANY_ALONE : (Company)row.value;
        home->wants_round = !home->has_round;
        if (home->has_round)
            show(home, HOME_GIVE_UP, 1);
        break;
    case ROW_GIVE_UP:
        home->wants_round = true;
        break;
    case ROW_SETTING:
        step_preference(home, (Preference)row.value, step);
        break;
    case ROW_PAGE:
        show(home, (HomePage)row.value, row.value == HOME_BOOK);
        break;
    case ROW_TURN:
        turn_book(home, row.value);
        break;
    case ROW_BACK:
        home_back(home);
        break;
    }
}

void home_move(Home *home, int rows) {
    int count = home_rows(home, (Row[WIRE_MOST_ROWS]){{0}});
    if (count > 0)
        home->selected = (home->selected + count + rows) % count;
}

void home_adjust(Home *home, int step) {
    if (home->page == HOME_BOOK)
        turn_book(home, step);
    else if (home->page == HOME_SETTINGS && home->selected < PREFERENCE_COUNT)
        home_choose(home, home->selected, step);
    else
        home_move(home, step);
}

Feel home_feel(const Home *home) {
    const int *prefers = home->keepsakes.preferences;
    return (Feel){prefers[PREFER_SENSITIVITY] - 1, prefers[PREFER_INVERT_ROLL],
                  prefers[PREFER_INVERT_TURN], prefers[PREFER_INVERT_PITCH]};
}

bool home_speaks_japanese(const Home *home, bool device) {
    Tongue tongue = home ? (Tongue)home->keepsakes.preferences[PREFER_LANGUAGE] : TONGUE_AUTO;
    return tongue == TONGUE_AUTO ? device : tongue == TONGUE_JAPANESE;
}
