#include "play/lobby/lobby.h"

#include "core/text.h"
#include "i18n/figures.h"
#include "i18n/i18n.h"
#include "sim/outcome.h"

#include <stdio.h>
#include <string.h>

enum { VOLUME_STEP = 20, SAVE_EVERY_S = 1 };

void lobby_open(Lobby *lobby, const char *data_folder) {
    *lobby = (Lobby){.first_find = NO_PROP};
    for (int i = 0; i < PREFERENCE_COUNT; i++)
        lobby->given[i] = -1;
    save_file_open(&lobby->save_file, data_folder);
}

void lobby_close(Lobby *lobby) {
    save_file_close(&lobby->save_file);
    collection_destroy(&lobby->collection);
}

const char *lobby_usual_level(const Lobby *lobby) {
    for (int i = 0; i < SHIPPED_LEVEL_COUNT && lobby->save_file.level; i++) {
        if (strcmp(lobby->save_file.level, SHIPPED_LEVELS[i].key) == 0)
            return SHIPPED_LEVELS[i].key;
    }
    return SHIPPED_LEVELS[0].key;
}

void lobby_adopt(Lobby *lobby, const char *source, const Level *level) {
    lobby->playing = (RoundChoice){
        LOBBY_OWN_LEVEL, level->rules.seconds > 0 ? MODE_TIMED : MODE_FREE, COMPANY_ALONE};
    for (int i = 0; i < SHIPPED_LEVEL_COUNT; i++) {
        if (strcmp(source, SHIPPED_LEVELS[i].key) == 0 ||
            strcmp(source, SHIPPED_LEVELS[i].timed_key) == 0)
            lobby->playing.level = i;
    }
    if (lobby->playing.level != LOBBY_OWN_LEVEL)
        return;
    lobby->own_level = paths_format("%s", source);
    lobby->own_name = paths_format("%.200s", level->name);
}

const char *lobby_level_key(const Lobby *lobby, int level) {
    return level == LOBBY_OWN_LEVEL ? lobby->own_level.text : SHIPPED_LEVELS[level].key;
}

RoundConfig lobby_round_config(const Lobby *lobby) {
    static const Party PARTIES[COMPANY_COUNT] = {PARTY_NONE, PARTY_TOGETHER, PARTY_VERSUS,
                                                 PARTY_VERSUS};
    RoundChoice choice = lobby->choosing;
    bool is_whole = choice.level == LOBBY_OWN_LEVEL || choice.mode == MODE_FREE;
    return (RoundConfig){
        .level_name = is_whole ? lobby_level_key(lobby, choice.level)
                               : SHIPPED_LEVELS[choice.level].timed_key,
        .choices = {.clock = choice.mode == MODE_TIMED ? CLOCK_LIMITED : CLOCK_NONE,
                    .chooses_party = true,
                    .party = PARTIES[choice.company]},
        .players = choice.company == COMPANY_BOTS ? SIM_MAX_BALLS : 0};
}

void lobby_begin(Lobby *lobby) {
    lobby->playing = lobby->choosing;
    lobby->is_chosen = true;
    lobby->page = LOBBY_SHUT;
    if (lobby->playing.level != LOBBY_OWN_LEVEL) {
        lobby->save_file.level = SHIPPED_LEVELS[lobby->playing.level].key;
        lobby->save_file.changed = true;
    }
}

bool lobby_hides_clock(const Lobby *lobby) {
    return lobby && lobby->is_chosen && lobby->playing.mode == MODE_FREE;
}

void lobby_note_pickup(Lobby *lobby, const Sim *sim, int prop) {
    const Kind *kind = sim_kind_of(sim, prop);
    bool is_first = save_file_collect(
        &lobby->save_file,
        (Collected){kind->id, kind->name, kind_name(kind, 1, i18n_language("ja")), 1});
    lobby->first_find = is_first ? prop : NO_PROP;
}

void lobby_note_result(Lobby *lobby, const Sim *sim, bool ranked) {
    lobby->is_new_best =
        ranked && sim->balls[0].picked_count > 0 &&
        save_file_note_result(&lobby->save_file,
                              (Best){lobby_level_key(lobby, lobby->playing.level),
                                     lobby->playing.mode, sim->outcome == OUTCOME_WON,
                                     sim_seconds(sim), sim->balls[0].diameter_m});
    save_file_save(&lobby->save_file);
}

static void show(Lobby *lobby, LobbyPage page, int selected) {
    lobby->page = page;
    lobby->selected = selected;
    if (page == LOBBY_COLLECTION)
        collection_open(&lobby->collection, &lobby->save_file);
}

void lobby_back(Lobby *lobby) {
    if (lobby->page == LOBBY_SHUT)
        lobby->choosing = lobby->playing;
    show(lobby, lobby->page == LOBBY_LEVELS_PAGE ? LOBBY_SHUT : LOBBY_LEVELS_PAGE,
         lobby->choosing.level);
}

void lobby_tend(Lobby *lobby, double elapsed_s) {
    lobby->unsaved_s += elapsed_s;
    if (lobby->unsaved_s < SAVE_EVERY_S)
        return;
    lobby->unsaved_s = 0;
    save_file_save(&lobby->save_file);
}

int lobby_preference(const Lobby *lobby, Preference preference) {
    int given = lobby->given[preference];
    return given >= 0 ? given : lobby->save_file.preferences[preference];
}

void lobby_prefer(Lobby *lobby, Preference preference, int value) {
    lobby->given[preference] = -1;
    lobby->save_file.changed |= lobby->save_file.preferences[preference] != value;
    lobby->save_file.preferences[preference] = value;
}

static void step_preference(Lobby *lobby, Preference preference, int step) {
    int most = PREFERENCES[preference].most, size = most > VOLUME_STEP ? VOLUME_STEP : 1,
        count = most / size + 1;
    lobby_prefer(lobby, preference,
                 (lobby_preference(lobby, preference) / size + count + step) % count * size);
}

static void turn_collection(Lobby *lobby, int step) {
    int count = collection_page_count(&lobby->collection);
    lobby->collection_page = (lobby->collection_page + count + step) % count;
}

void lobby_choose(Lobby *lobby, int index, int step) {
    MenuRow rows[WIRE_MOST_ROWS];
    if (index < 0 || index >= lobby_rows(lobby, rows))
        return;
    lobby->selected = index;
    MenuRow row = rows[index];
    switch (row.type) {
    case ROW_LEVEL:
        lobby->choosing.level = row.value;
        show(lobby, LOBBY_MODES, 0);
        break;
    case ROW_MODE:
    case ROW_COMPANY:
        lobby->choosing.mode = row.type == ROW_MODE ? (ClockMode)row.value : MODE_TIMED;
        lobby->choosing.company = row.type == ROW_MODE ? COMPANY_ALONE : (Company)row.value;
        lobby->wants_round = !lobby->has_round;
        if (lobby->has_round)
            show(lobby, LOBBY_GIVE_UP, 1);
        break;
    case ROW_GIVE_UP:
        lobby->wants_round = true;
        break;
    case ROW_SETTING:
        step_preference(lobby, (Preference)row.value, step);
        break;
    case ROW_PAGE:
        show(lobby, (LobbyPage)row.value, row.value == LOBBY_COLLECTION);
        break;
    case ROW_TURN:
        turn_collection(lobby, row.value);
        break;
    case ROW_BACK:
        lobby_back(lobby);
        break;
    }
}

void lobby_move(Lobby *lobby, int rows) {
    int count = lobby_rows(lobby, (MenuRow[WIRE_MOST_ROWS]){{0}});
    if (count > 0)
        lobby->selected = (lobby->selected + count + rows) % count;
}

void lobby_adjust(Lobby *lobby, int step) {
    if (lobby->page == LOBBY_COLLECTION)
        turn_collection(lobby, step);
    else if (lobby->page == LOBBY_SETTINGS && lobby->selected < PREFERENCE_COUNT)
        lobby_choose(lobby, lobby->selected, step);
    else
        lobby_move(lobby, step);
}

Feel lobby_feel(const Lobby *lobby) {
    const int *prefers = lobby->save_file.preferences;
    return (Feel){prefers[PREFER_SENSITIVITY] - 1, prefers[PREFER_INVERT_ROLL],
                  prefers[PREFER_INVERT_TURN], prefers[PREFER_INVERT_PITCH]};
}

Language lobby_language(const Lobby *lobby) {
    int setting = lobby ? lobby->save_file.preferences[PREFER_LANGUAGE] : 0;
    return setting ? setting - 1 : i18n_system_language();
}

// What each page of the menu lists, and its words.

static const char *const MODES[MODE_COUNT] = {"Beat the clock", "Race to the size", "No clock"};

static const char *const COMPANIES[COMPANY_COUNT] = {
    "", "Party: together", "Party: against each other", "Against three bots"};

static bool is_course(int level) {
    return level != LOBBY_OWN_LEVEL &&
           strcmp(SHIPPED_LEVELS[level].key, SHIPPED_LEVELS[level].timed_key) == 0;
}

_Static_assert(PREFERENCE_COUNT + 1 <= WIRE_MOST_ROWS, "the settings and Back fit a menu");
_Static_assert(SHIPPED_LEVEL_COUNT + 4 <= WIRE_MOST_ROWS,
               "the levels, one's own, two pages and Back fit a menu");
_Static_assert(MODE_COUNT + COMPANY_COUNT <= WIRE_MOST_ROWS,
               "the ways to play and Back fit a menu");

int lobby_rows(const Lobby *lobby, MenuRow rows[WIRE_MOST_ROWS]) {
    int count = 0;
    switch (lobby->page) {
    case LOBBY_SHUT:
        return 0;
    case LOBBY_LEVELS_PAGE:
        for (; count < SHIPPED_LEVEL_COUNT + (lobby->own_level.text[0] != '\0'); count++)
            rows[count] = (MenuRow){ROW_LEVEL, count};
        rows[count++] = (MenuRow){ROW_PAGE, LOBBY_COLLECTION};
        rows[count++] = (MenuRow){ROW_PAGE, LOBBY_SETTINGS};
        break;
    case LOBBY_MODES:
        for (; count < (is_course(lobby->choosing.level) ? 1 : MODE_COUNT); count++)
            rows[count] = (MenuRow){ROW_MODE, count};
        for (int company = COMPANY_TOGETHER; company < COMPANY_COUNT; company++)
            rows[count++] = (MenuRow){ROW_COMPANY, company};
        break;
    case LOBBY_COLLECTION:
        rows[count++] = (MenuRow){ROW_TURN, -1};
        rows[count++] = (MenuRow){ROW_TURN, 1};
        break;
    case LOBBY_GIVE_UP:
        rows[count++] = (MenuRow){ROW_GIVE_UP, 0};
        break;
    case LOBBY_SETTINGS:
        for (; count < PREFERENCE_COUNT; count++)
            rows[count] = (MenuRow){ROW_SETTING, count};
        break;
    }
    rows[count++] = (MenuRow){ROW_BACK, 0};
    return count;
}

static const char *level_name(const Lobby *lobby, int level, Language language) {
    return level == LOBBY_OWN_LEVEL ? lobby->own_name.text
                                    : i18n_text(SHIPPED_LEVELS[level].name, language);
}

static void write_best(WireRow *row, const Best *best, Language language) {
    if (best)
        snprintf(
            row->detail, sizeof row->detail, "%s %.20s",
            i18n_text(best->won ? "Won in" : "Best", language),
            (best->won ? figures_clock(best->seconds) : figures_length(best->diameter_m)).text);
}

static const char *setting_text(const Lobby *lobby, Preference preference, Language language) {
    static const char *const SWITCH[] = {"Off", "On"}, *const SENSITIVITY[] = {"Low", "Normal",
                                                                               "High"};
    int value = lobby_preference(lobby, preference);
    if (preference == PREFER_LANGUAGE)
        return value ? i18n_name(value - 1) : i18n_text("Automatic", language);
    return i18n_text((preference == PREFER_SENSITIVITY ? SENSITIVITY : SWITCH)[value], language);
}

static const char *label_of(const Lobby *lobby, MenuRow row, Language language) {
    if (row.type == ROW_LEVEL)
        return level_name(lobby, row.value, language);
    if (row.type == ROW_GIVE_UP)
        return i18n_text("Yes, start the new one", language);
    if (row.type == ROW_MODE && is_course(lobby->choosing.level))
        return i18n_text("Race to the finish", language);
    return i18n_text(row.type == ROW_MODE      ? MODES[row.value]
                     : row.type == ROW_COMPANY ? COMPANIES[row.value]
                     : row.type == ROW_SETTING ? PREFERENCES[row.value].label
                     : row.type == ROW_PAGE
                         ? (row.value == LOBBY_COLLECTION ? "Collection" : "Settings")
                     : row.type == ROW_TURN ? (row.value < 0 ? "Smaller" : "Bigger")
                                            : "Back",
                     language);
}

static void describe(const Lobby *lobby, MenuRow row, Language language, WireRow *out) {
    const SaveFile *save_file = &lobby->save_file;
    text_copy(out->label, sizeof out->label, label_of(lobby, row, language));
    if (row.type == ROW_LEVEL) {
        for (int mode = 0; mode < MODE_COUNT && !out->detail[0]; mode++)
            write_best(
                out, save_file_best(save_file, lobby_level_key(lobby, row.value), (ClockMode)mode),
                language);
        if (row.value != LOBBY_OWN_LEVEL)
            snprintf(out->picture, sizeof out->picture, "level-%s.png",
                     SHIPPED_LEVELS[row.value].key);
    } else if (row.type == ROW_MODE) {
        write_best(out,
                   save_file_best(save_file, lobby_level_key(lobby, lobby->choosing.level),
                                  (ClockMode)row.value),
                   language);
    } else if (row.type == ROW_SETTING &&
               (row.value == PREFER_MUSIC || row.value == PREFER_EFFECTS)) {
        snprintf(out->detail, sizeof out->detail, "%d%%",
                 lobby_preference(lobby, (Preference)row.value));
    } else if (row.type == ROW_SETTING) {
        text_copy(out->detail, sizeof out->detail,
                  setting_text(lobby, (Preference)row.value, language));
    } else if (row.type == ROW_PAGE && row.value == LOBBY_COLLECTION) {
        snprintf(out->detail, sizeof out->detail, "%d", save_file->collection.count);
    }
}

_Static_assert((int)COLLECTION_PAGE_SIZE <= (int)WIRE_MOST_CARDS, "a page of the book fits a menu");

// One that is not found yet has only a question mark.
static void add_cards(const Lobby *lobby, Language language, WireMenu *menu) {
    for (int at = lobby->collection_page * COLLECTION_PAGE_SIZE;
         at < lobby->collection.entries.count && menu->card_count < COLLECTION_PAGE_SIZE; at++) {
        const CollectionEntry *entry = &lobby->collection.entries.items[at];
        WireRow *card = &menu->cards[menu->card_count++];
        *card = (WireRow){.label = "?"};
        if (entry->found.count == 0)
            continue;
        text_copy(card->label, sizeof card->label, collected_name(&entry->found, language));
        snprintf(card->detail, sizeof card->detail, "× %d", entry->found.count);
        if (entry->kind != COLLECTION_NO_PICTURE)
            snprintf(card->picture, sizeof card->picture, "%s/%d.png", &LOBBY_KINDS_ROUTE[1],
                     entry->kind);
    }
}

WireMenu lobby_menu(const Lobby *lobby, Language language) {
    MenuRow rows[WIRE_MOST_ROWS] = {{0}};
    WireMenu menu = {.offered = true,
                     .shows_picture = lobby->page == LOBBY_COLLECTION,
                     .row_count = (uint8_t)lobby_rows(lobby, rows)};
    for (int i = 0; i < menu.row_count; i++)
        describe(lobby, rows[i], language, &menu.rows[i]);
    if (lobby->page == LOBBY_COLLECTION)
        add_cards(lobby, language, &menu);
    if (lobby->page == LOBBY_GIVE_UP)
        text_copy(menu.title, sizeof menu.title, i18n_text("Give up the paused round?", language));
    else if (lobby->page == LOBBY_COLLECTION)
        snprintf(menu.title, sizeof menu.title, "%s  %d / %d", i18n_text("Collection", language),
                 lobby->collection.found_count, lobby->collection.entries.count);
    else if (lobby->page == LOBBY_MODES)
        text_copy(menu.title, sizeof menu.title,
                  level_name(lobby, lobby->choosing.level, language));
    else if (lobby->page != LOBBY_SHUT)
        text_copy(
            menu.title, sizeof menu.title,
            i18n_text(lobby->page == LOBBY_SETTINGS ? "Settings" : "Where to roll?", language));
    return menu;
}
