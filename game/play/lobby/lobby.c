#include "play/lobby/lobby.h"

#include "i18n/i18n.h"
#include "sim/missions.h"
#include "sim/outcome.h"

#include <string.h>

enum { VOLUME_STEP = 20, SAVE_EVERY_S = 1 };

void lobby_open(Lobby *lobby, const char *data_folder) {
    *lobby = (Lobby){.data_folder = data_folder, .first_find = NO_PROP};
    for (int i = 0; i < PREFERENCE_COUNT; i++)
        lobby->given[i] = -1;
    save_file_open(&lobby->save_file, data_folder);
}

void lobby_close(Lobby *lobby) {
    save_file_close(&lobby->save_file);
    collection_destroy(&lobby->collection);
    LIST_FREE(lobby->keepsakes);
    user_levels_destroy(&lobby->own_levels);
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
        LOBBY_OWN_LEVEL, level->rules.seconds > 0 ? MODE_TIMED : MODE_FREE, COMPANY_ALONE, 0};
    for (int i = 0; i < SHIPPED_LEVEL_COUNT; i++) {
        if (strcmp(source, SHIPPED_LEVELS[i].key) == 0 ||
            strcmp(source, SHIPPED_LEVELS[i].timed_key) == 0)
            lobby->playing.level = i;
    }
    for (int i = 0; i < SHIPPED_MISSION_COUNT; i++) {
        if (strcmp(source, SHIPPED_MISSIONS[i].key) == 0)
            lobby->playing.level = LOBBY_FIRST_MISSION + i;
    }
    if (lobby->playing.level == LOBBY_OWN_LEVEL)
        lobby->playing.own = user_levels_add(&lobby->own_levels, source);
}

const char *lobby_level_key(const Lobby *lobby, RoundChoice choice) {
    if (choice.level >= LOBBY_FIRST_MISSION)
        return SHIPPED_MISSIONS[choice.level - LOBBY_FIRST_MISSION].key;
    return choice.level == LOBBY_OWN_LEVEL ? lobby->own_levels.levels.items[choice.own].path
                                           : SHIPPED_LEVELS[choice.level].key;
}

RoundConfig lobby_round_config(const Lobby *lobby) {
    static const Party PARTIES[COMPANY_COUNT] = {PARTY_NONE, PARTY_TOGETHER, PARTY_VERSUS,
                                                 PARTY_VERSUS};
    RoundChoice choice = lobby->choosing;
    bool is_whole = choice.level >= LOBBY_OWN_LEVEL || choice.mode == MODE_FREE;
    return (RoundConfig){
        .level_name =
            is_whole ? lobby_level_key(lobby, choice) : SHIPPED_LEVELS[choice.level].timed_key,
        .choices = {.clock = choice.mode == MODE_TIMED ? CLOCK_LIMITED : CLOCK_NONE,
                    .chooses_party = true,
                    .party = PARTIES[choice.company]},
        .players = choice.company == COMPANY_BOTS ? SIM_MAX_BALLS : 0};
}

static void show(Lobby *lobby, LobbyPage page, int selected) {
    lobby->page = page;
    lobby->selected = selected;
    if (page == LOBBY_OWN_LEVELS)
        user_levels_refresh(&lobby->own_levels, lobby->data_folder);
    if (page == LOBBY_COLLECTION)
        collection_open(&lobby->collection, &lobby->save_file);
    if (page == LOBBY_LANTERNS || page == LOBBY_REPLAYS)
        keepsakes_list(&lobby->save_file,
                       page == LOBBY_LANTERNS ? KEEPSAKE_PICTURE : KEEPSAKE_REPLAY,
                       &lobby->keepsakes);
}

void lobby_begin(Lobby *lobby) {
    show(lobby, lobby->then, 0);
    lobby->playback = (Playback){.is_on = lobby->then == LOBBY_WATCHING};
    lobby->then = LOBBY_SHUT;
    if (lobby->playback.is_on)
        return;
    lobby->playing = lobby->choosing;
    lobby->is_chosen = true;
    if (lobby->playing.level < LOBBY_OWN_LEVEL) {
        lobby->save_file.level = SHIPPED_LEVELS[lobby->playing.level].key;
        lobby->save_file.changed = true;
    }
}

bool lobby_hides_clock(const Lobby *lobby) {
    return lobby && lobby->is_chosen && !lobby->playback.is_on && lobby->playing.mode == MODE_FREE;
}

void lobby_note_pickup(Lobby *lobby, const Sim *sim, int prop) {
    const Kind *kind = sim_kind_of(sim, prop);
    bool is_first = save_file_collect(
        &lobby->save_file,
        (Collected){kind->id, kind->name, kind_name(kind, 1, i18n_language("ja")), 1});
    lobby->first_find = is_first ? prop : NO_PROP;
}

void lobby_note_result(Lobby *lobby, const Sim *sim, bool ranked, FileData replay) {
    SaveFile *save_file = &lobby->save_file;
    bool is_scored = missions_are_scored(sim) && sim->rules.seconds == sim->level->rules.seconds;
    Best result = {lobby_level_key(lobby, lobby->playing),
                   is_scored ? MODE_SCORED : lobby->playing.mode,
                   sim->outcome == OUTCOME_WON,
                   sim_clock_s(sim),
                   sim->balls[0].diameter_m,
                   missions_stars(sim),
                   missions_score(sim)};
    lobby->is_new_best = ranked && sim->balls[0].picked_count > 0 &&
                         save_file_note_result(save_file, result, missions_scored_as(sim));
    if (lobby->is_new_best) {
        keepsakes_keep(save_file, &result, KEEPSAKE_REPLAY, replay);
        lobby->unpictured = 1 + (int)(save_file_best(save_file, result.level, result.mode) -
                                      save_file->bests.items);
    }
    save_file_save(save_file);
}

void lobby_note_present(Lobby *lobby, int hat) {
    SaveFile *save_file = &lobby->save_file;
    if (save_file->has_hat[hat])
        return;
    save_file->has_hat[hat] = save_file->changed = true;
    save_file->wearing = hat + 1;
}

void lobby_keep_picture(Lobby *lobby, FileData png) {
    keepsakes_keep(&lobby->save_file, &lobby->save_file.bests.items[lobby->unpictured - 1],
                   KEEPSAKE_PICTURE, png);
    lobby->unpictured = 0;
}

static void ask_for_round(Lobby *lobby, LobbyPage then) {
    lobby->then = then;
    lobby->wants_round = !lobby->has_round;
    if (lobby->has_round)
        show(lobby, LOBBY_GIVE_UP, 1);
}

int lobby_next_mission(const Lobby *lobby) {
    int next = lobby->playing.level - LOBBY_FIRST_MISSION + 1;
    return next > 0 && next < SHIPPED_MISSION_COUNT &&
                   journey_stars_missing(&lobby->save_file, next) == 0
               ? next
               : -1;
}

void lobby_choose_mission(Lobby *lobby, int mission) {
    if (journey_stars_missing(&lobby->save_file, mission) > 0)
        return;
    lobby->choosing = (RoundChoice){LOBBY_FIRST_MISSION + mission, MODE_TIMED, COMPANY_ALONE, 0};
    ask_for_round(lobby, LOBBY_BRIEFING);
}

static void show_mission(Lobby *lobby, int mission) {
    lobby->chapter = mission / SHIPPED_CHAPTER_LENGTH;
    show(lobby, LOBBY_CHAPTER, mission % SHIPPED_CHAPTER_LENGTH);
}

void lobby_show_own_levels(Lobby *lobby, const char *path) {
    show(lobby, LOBBY_OWN_LEVELS, 0);
    lobby->list_page = 0;
    const UserLevels *own = &lobby->own_levels;
    for (int i = 0; path && i < own->listed.count; i++) {
        if (strcmp(own->levels.items[own->listed.items[i]].path, path) != 0)
            continue;
        lobby->list_page = i / LOBBY_OWN_LEVELS_A_PAGE;
        lobby->selected = 1 + i % LOBBY_OWN_LEVELS_A_PAGE;
    }
}

// On the journey, it opens at the mission to play next.
static void open_menu(Lobby *lobby) {
    lobby->choosing = lobby->playing;
    int mission = lobby->playing.level - LOBBY_FIRST_MISSION, next = lobby_next_mission(lobby);
    if (lobby->playback.is_on)
        show(lobby, LOBBY_WATCHING, 0);
    else if (mission >= 0)
        show_mission(lobby,
                     next >= 0 && journey_stars(&lobby->save_file, mission) > 0 ? next : mission);
    else
        show(lobby, LOBBY_LEVELS_PAGE, 0);
}

// It selects the row that led to the page that is left.
static void show_above(Lobby *lobby, LobbyPage above, MenuRow led) {
    MenuRow rows[WIRE_MOST_ROWS];
    show(lobby, above, 0);
    for (int i = 0, count = lobby_rows(lobby, rows); i < count; i++)
        lobby->selected =
            rows[i].type == led.type && rows[i].value == led.value ? i : lobby->selected;
}

void lobby_back(Lobby *lobby) {
    MenuRow led = {ROW_PAGE, lobby->page};
    switch (lobby->page) {
    case LOBBY_SHUT:
        open_menu(lobby);
        break;
    case LOBBY_LEVELS_PAGE:
        show(lobby, LOBBY_SHUT, 0);
        break;
    case LOBBY_WATCHING:
        lobby->choosing = lobby->playing;
        ask_for_round(lobby, LOBBY_REPLAYS);
        break;
    case LOBBY_BRIEFING:
        show_mission(lobby, lobby->playing.level - LOBBY_FIRST_MISSION);
        break;
    case LOBBY_CHAPTER:
        show_above(lobby, LOBBY_JOURNEY, (MenuRow){ROW_CHAPTER, lobby->chapter});
        break;
    case LOBBY_COLLECTION:
    case LOBBY_LANTERNS:
    case LOBBY_REPLAYS:
    case LOBBY_SETTINGS:
        show_above(lobby, LOBBY_KEEPSAKES, led);
        break;
    case LOBBY_MODES:
        if (lobby->choosing.level == LOBBY_OWN_LEVEL)
            lobby_show_own_levels(lobby, lobby_level_key(lobby, lobby->choosing));
        else
            show_above(lobby, LOBBY_LEVELS_PAGE, (MenuRow){ROW_LEVEL, lobby->choosing.level});
        break;
    default:
        show_above(lobby, LOBBY_LEVELS_PAGE, led);
    }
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

static void turn_page(Lobby *lobby, int step) {
    bool is_book = lobby->page == LOBBY_COLLECTION;
    int count = is_book ? collection_page_count(&lobby->collection) : lobby_list_page_count(lobby);
    int *page = is_book ? &lobby->collection_page : &lobby->list_page;
    *page = (*page + count + step) % count;
    // The row that turns it comes after however many there are.
    if (lobby->page == LOBBY_REPLAYS || lobby->page == LOBBY_OWN_LEVELS)
        lobby->selected = lobby_rows(lobby, (MenuRow[WIRE_MOST_ROWS]){{0}}) - 2;
}

static void step_hat(SaveFile *save_file, int step) {
    do
        save_file->wearing = (save_file->wearing + HAT_COUNT + 1 + step) % (HAT_COUNT + 1);
    while (save_file->wearing && !save_file->has_hat[save_file->wearing - 1]);
    save_file->changed = true;
}

static void open_page(Lobby *lobby, LobbyPage page) {
    lobby->list_page = 0;
    lobby->cannot_watch = false;
    show(lobby, page,
         page == LOBBY_JOURNEY ? journey_next(&lobby->save_file) / SHIPPED_CHAPTER_LENGTH
                               : page == LOBBY_COLLECTION);
}

static void open_chapter(Lobby *lobby, int chapter) {
    int first = chapter * SHIPPED_CHAPTER_LENGTH, next = journey_next(&lobby->save_file);
    show_mission(lobby, next / SHIPPED_CHAPTER_LENGTH == chapter ? next : first);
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
    case ROW_OWN_LEVEL:
        lobby->choosing.level = LOBBY_OWN_LEVEL;
        lobby->choosing.own = row.value;
        show(lobby, LOBBY_MODES, 0);
        break;
    case ROW_MAKE:
    case ROW_EDIT:
        lobby->edited = row.type == ROW_EDIT ? lobby_level_key(lobby, lobby->choosing) : NULL;
        ask_for_round(lobby, LOBBY_EDITING);
        break;
    case ROW_MODE:
    case ROW_COMPANY:
        lobby->choosing.mode = row.type == ROW_MODE ? (ClockMode)row.value : MODE_TIMED;
        lobby->choosing.company = row.type == ROW_MODE ? COMPANY_ALONE : (Company)row.value;
        ask_for_round(lobby, LOBBY_SHUT);
        break;
    case ROW_CHAPTER:
        open_chapter(lobby, row.value);
        break;
    case ROW_MISSION:
        lobby_choose_mission(lobby, row.value);
        break;
    case ROW_START:
    case ROW_FLY:
        lobby->wants_start = row.type == ROW_START;
        lobby->page = LOBBY_SHUT;
        break;
    case ROW_WEAR:
        step_hat(&lobby->save_file, step);
        break;
    case ROW_REPLAY:
        lobby->watched = keepsakes_path(&lobby->save_file, &lobby->save_file.bests.items[row.value],
                                        KEEPSAKE_REPLAY);
        ask_for_round(lobby, LOBBY_WATCHING);
        break;
    case ROW_PAUSE:
        playback_toggle_pause(&lobby->playback);
        break;
    case ROW_SPEED:
        lobby->playback.speed = (lobby->playback.speed + 1) % PLAYBACK_SPEED_COUNT;
        break;
    case ROW_SKIP:
        playback_skip(&lobby->playback, row.value);
        break;
    case ROW_FOLLOW:
        lobby->playback.is_free = false;
        lobby->selected--;
        break;
    case ROW_GIVE_UP:
        lobby->wants_round = true;
        break;
    case ROW_SETTING:
        step_preference(lobby, (Preference)row.value, step);
        break;
    case ROW_PAGE:
        open_page(lobby, (LobbyPage)row.value);
        break;
    case ROW_TURN:
        turn_page(lobby, row.value);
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
        turn_page(lobby, step);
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
