// What each page of the menu lists, and its words.
#include "play/lobby/lobby.h"

#include "core/text.h"
#include "i18n/i18n.h"

#include <stdio.h>
#include <string.h>

enum { MOST_NAME_CHARACTERS = 24 }; // that a tile has room for

static const char *const MODES[MODE_COUNT] = {"Beat the clock", "Race to the size", "No clock"};

static const char *const COMPANIES[COMPANY_COUNT] = {
    "", "Party: together", "Party: against each other", "Against three bots"};

static bool is_course(int level) {
    return level != LOBBY_OWN_LEVEL &&
           strcmp(SHIPPED_LEVELS[level].key, SHIPPED_LEVELS[level].timed_key) == 0;
}

_Static_assert(PREFERENCE_COUNT + 1 <= WIRE_MOST_ROWS, "the settings and Back fit a menu");
_Static_assert(SHIPPED_LEVEL_COUNT + 4 <= WIRE_MOST_ROWS,
               "the journey, the levels, two more rows and Back fit a menu");
_Static_assert(LOBBY_REPLAYS_A_PAGE + 2 <= WIRE_MOST_ROWS, "replays, More and Back fit a menu");
_Static_assert(LOBBY_OWN_LEVELS_A_PAGE + 3 <= WIRE_MOST_ROWS,
               "a new level, one's own, More and Back fit a menu");
_Static_assert(MODE_COUNT + COMPANY_COUNT + 1 <= WIRE_MOST_ROWS,
               "the ways to play, the editor and Back fit a menu");

int lobby_items_a_page(const Lobby *lobby) {
    return lobby->page == LOBBY_LANTERNS     ? LOBBY_LANTERNS_A_PAGE
           : lobby->page == LOBBY_OWN_LEVELS ? LOBBY_OWN_LEVELS_A_PAGE
                                             : LOBBY_REPLAYS_A_PAGE;
}

int lobby_list_page_count(const Lobby *lobby) {
    int count =
        lobby->page == LOBBY_OWN_LEVELS ? lobby->own_levels.listed.count : lobby->keepsakes.count;
    return count ? 1 + (count - 1) / lobby_items_a_page(lobby) : 1;
}

int lobby_own_levels_shown(const Lobby *lobby, const int **numbers) {
    int first = lobby->list_page * LOBBY_OWN_LEVELS_A_PAGE,
        left = lobby->own_levels.listed.count - first;
    if (lobby->page != LOBBY_OWN_LEVELS || left <= 0)
        return 0;
    *numbers = lobby->own_levels.listed.items + first;
    return left < LOBBY_OWN_LEVELS_A_PAGE ? left : LOBBY_OWN_LEVELS_A_PAGE;
}

// Adds `count` rows of a type, with values in turn. Returns the end.
static MenuRow *add_rows(MenuRow *row, RowType type, int first, int count) {
    for (int i = 0; i < count; i++)
        *row++ = (MenuRow){type, first + i};
    return row;
}

static MenuRow *add_row(MenuRow *row, RowType type, int value) {
    return add_rows(row, type, value, 1);
}

static MenuRow *add_keepsakes(MenuRow *row, const Lobby *lobby) {
    int first = lobby->list_page * LOBBY_REPLAYS_A_PAGE;
    for (int i = first; lobby->page == LOBBY_REPLAYS && i < lobby->keepsakes.count &&
                        i < first + LOBBY_REPLAYS_A_PAGE;
         i++)
        row = add_row(row, ROW_REPLAY, lobby->keepsakes.items[i]);
    return add_rows(row, ROW_TURN, 1, lobby_list_page_count(lobby) > 1);
}

static MenuRow *add_own_levels(MenuRow *row, const Lobby *lobby) {
    const int *numbers = NULL;
    row = add_row(row, ROW_MAKE, 0);
    for (int i = 0, count = lobby_own_levels_shown(lobby, &numbers); i < count; i++)
        row = add_row(row, ROW_OWN_LEVEL, numbers[i]);
    return add_rows(row, ROW_TURN, 1, lobby_list_page_count(lobby) > 1);
}

static MenuRow *add_page(MenuRow *row, const Lobby *lobby) {
    switch (lobby->page) {
    case LOBBY_LEVELS_PAGE:
        row = add_row(row, ROW_PAGE, LOBBY_JOURNEY);
        row = add_rows(row, ROW_LEVEL, 0, SHIPPED_LEVEL_COUNT);
        return add_row(add_row(row, ROW_PAGE, LOBBY_OWN_LEVELS), ROW_PAGE, LOBBY_KEEPSAKES);
    case LOBBY_OWN_LEVELS:
        return add_own_levels(row, lobby);
    case LOBBY_MODES:
        row = add_rows(row, ROW_MODE, 0, is_course(lobby->choosing.level) ? 1 : MODE_COUNT);
        row = add_rows(row, ROW_COMPANY, COMPANY_TOGETHER, COMPANY_COUNT - COMPANY_TOGETHER);
        return add_row(row, ROW_EDIT, 0);
    case LOBBY_COLLECTION:
        return add_row(add_row(row, ROW_TURN, -1), ROW_TURN, 1);
    case LOBBY_GIVE_UP:
        return add_row(row, ROW_GIVE_UP, 0);
    case LOBBY_SETTINGS:
        return add_rows(row, ROW_SETTING, 0, PREFERENCE_COUNT);
    case LOBBY_JOURNEY:
        return add_rows(row, ROW_CHAPTER, 0, SHIPPED_CHAPTER_COUNT);
    case LOBBY_CHAPTER:
        return add_rows(row, ROW_MISSION, lobby->chapter * SHIPPED_CHAPTER_LENGTH,
                        SHIPPED_CHAPTER_LENGTH);
    case LOBBY_BRIEFING:
        return add_row(row, ROW_START, 0);
    case LOBBY_KEEPSAKES:
        row = add_row(row, ROW_PAGE, LOBBY_SETTINGS);
        row = add_row(add_row(row, ROW_PAGE, LOBBY_COLLECTION), ROW_PAGE, LOBBY_LANTERNS);
        return add_row(add_row(row, ROW_PAGE, LOBBY_REPLAYS), ROW_WEAR, 0);
    case LOBBY_WATCHING:
        row = add_row(add_row(row, ROW_PAUSE, 0), ROW_SPEED, 0);
        row = add_row(add_row(row, ROW_SKIP, -PLAYBACK_SKIP_S), ROW_SKIP, PLAYBACK_SKIP_S);
        return add_rows(add_row(row, ROW_FLY, 0), ROW_FOLLOW, 0, lobby->playback.is_free);
    default:
        return add_keepsakes(row, lobby);
    }
}

int lobby_rows(const Lobby *lobby, MenuRow rows[WIRE_MOST_ROWS]) {
    return lobby->page == LOBBY_SHUT ? 0
                                     : (int)(add_row(add_page(rows, lobby), ROW_BACK, 0) - rows);
}

static const char *level_name(const Lobby *lobby, RoundChoice choice, Language language) {
    return choice.level == LOBBY_OWN_LEVEL ? lobby->own_levels.levels.items[choice.own].name
                                           : i18n_text(SHIPPED_LEVELS[choice.level].name, language);
}

Path lobby_name_of_best(const Best *best, Language language) {
    for (int i = 0; i < SHIPPED_MISSION_COUNT; i++) {
        if (strcmp(best->level, SHIPPED_MISSIONS[i].key) == 0)
            return paths_format("%s", i18n_text(SHIPPED_MISSIONS[i].name, language));
    }
    for (int i = 0; i < SHIPPED_LEVEL_COUNT; i++) {
        if (strcmp(best->level, SHIPPED_LEVELS[i].key) == 0)
            return paths_format("%s", i18n_text(SHIPPED_LEVELS[i].name, language));
    }
    return paths_stem(best->level);
}

ShortText lobby_stars(int stars) {
    ShortText text;
    snprintf(text.text, sizeof text.text, "%s%s%s", stars > 0 ? "★" : "☆", stars > 1 ? "★" : "☆",
             stars > 2 ? "★" : "☆");
    return text;
}

static void write_best(WireRow *row, const Best *best, Language language) {
    if (best && best->mode == MODE_SCORED)
        snprintf(row->detail, sizeof row->detail, "%.9s %.20s", lobby_stars(best->stars).text,
                 figures_length(best->diameter_m).text);
    else if (best)
        snprintf(
            row->detail, sizeof row->detail, "%s %.20s",
            i18n_text(best->won ? "Won in" : "Best", language),
            (best->won ? figures_clock(best->seconds) : figures_length(best->diameter_m)).text);
}

// Against the clock, a score takes the place of a time.
static const Best *best_of(const Lobby *lobby, RoundChoice choice, ClockMode mode) {
    const char *key = lobby_level_key(lobby, choice);
    const Best *scored =
        mode == MODE_TIMED ? save_file_best(&lobby->save_file, key, MODE_SCORED) : NULL;
    return scored ? scored : save_file_best(&lobby->save_file, key, mode);
}

// Of `count` missions from `first`.
static void write_stars(WireRow *row, const SaveFile *save_file, int first, int count,
                        Language language) {
    int missing = journey_stars_missing(save_file, first),
        stars = journey_stars_in(save_file, first, count);
    if (missing > 0)
        snprintf(row->detail, sizeof row->detail, i18n_text("Needs %d more ★", language), missing);
    else if (count == 1)
        text_copy(row->detail, sizeof row->detail, lobby_stars(stars).text);
    else
        snprintf(row->detail, sizeof row->detail, "★ %d / %d", stars, 3 * count);
}

static const char *hat_text(const SaveFile *save_file, Language language) {
    static const char *const HATS[HAT_COUNT + 1] = {"No hat",    "Paper crown", "Top hat",
                                                    "Straw hat", "Hard hat",    "Fox ears"};
    return i18n_text(HATS[save_file->wearing], language);
}

static const char *setting_text(const Lobby *lobby, Preference preference, Language language) {
    static const char *const SWITCH[] = {"Off", "On"}, *const SENSITIVITY[] = {"Low", "Normal",
                                                                               "High"};
    int value = lobby_preference(lobby, preference);
    if (preference == PREFER_LANGUAGE)
        return value ? i18n_name(value - 1) : i18n_text("Automatic", language);
    return i18n_text((preference == PREFER_SENSITIVITY ? SENSITIVITY : SWITCH)[value], language);
}

static const char *const TITLES[LOBBY_PAGE_COUNT] = {[LOBBY_LEVELS_PAGE] = "Where to roll?",
                                                     [LOBBY_COLLECTION] = "Collection",
                                                     [LOBBY_SETTINGS] = "Settings",
                                                     [LOBBY_OWN_LEVELS] = "Your levels",
                                                     [LOBBY_GIVE_UP] = "Give up the paused round?",
                                                     [LOBBY_JOURNEY] = "The journey",
                                                     [LOBBY_KEEPSAKES] = "Settings and collection",
                                                     [LOBBY_LANTERNS] = "Lanterns",
                                                     [LOBBY_REPLAYS] = "Replays",
                                                     [LOBBY_WATCHING] = "Replay"};

static const char *english_label(const Lobby *lobby, MenuRow row) {
    static const char *const LABELS[ROW_BACK + 1] = {[ROW_MAKE] = "Make a level",
                                                     [ROW_EDIT] = "Change this level",
                                                     [ROW_START] = "Roll!",
                                                     [ROW_WEAR] = "The beetle wears",
                                                     [ROW_SPEED] = "Speed",
                                                     [ROW_FLY] = "Free camera",
                                                     [ROW_FOLLOW] = "Follow the ball",
                                                     [ROW_GIVE_UP] = "Yes, start the new one",
                                                     [ROW_BACK] = "Back"};
    switch (row.type) {
    case ROW_MODE:
        return is_course(lobby->choosing.level) ? "Race to the finish" : MODES[row.value];
    case ROW_COMPANY:
        return COMPANIES[row.value];
    case ROW_SETTING:
        return PREFERENCES[row.value].label;
    case ROW_PAGE:
        return TITLES[row.value];
    case ROW_TURN:
        return lobby->page != LOBBY_COLLECTION ? "More" : row.value < 0 ? "Smaller" : "Bigger";
    case ROW_CHAPTER:
        return SHIPPED_CHAPTERS[row.value];
    case ROW_MISSION:
        return SHIPPED_MISSIONS[row.value].name;
    case ROW_PAUSE:
        return lobby->playback.is_paused ? "Resume" : "Pause";
    case ROW_SKIP:
        return row.value < 0 ? "Back 10 s" : "On 10 s";
    default:
        return LABELS[row.type];
    }
}

static Path shortened(const char *text, int most_characters) {
    const char *end = text;
    for (int i = 0; i < most_characters; i++)
        text_next(&end);
    return paths_format("%.*s%s", (int)(end - text), text, *end ? "…" : "");
}

static void describe_level(const Lobby *lobby, RoundChoice choice, Language language,
                           WireRow *out) {
    text_copy(out->label, sizeof out->label, level_name(lobby, choice, language));
    for (int mode = 0; mode < MODE_COUNT && !out->detail[0]; mode++)
        write_best(out, best_of(lobby, choice, (ClockMode)mode), language);
    if (choice.level != LOBBY_OWN_LEVEL) {
        snprintf(out->picture, sizeof out->picture, "level-%s.png",
                 SHIPPED_LEVELS[choice.level].key);
        return;
    }
    const UserLevel *own = &lobby->own_levels.levels.items[choice.own];
    text_copy(out->label, sizeof out->label, shortened(own->name, MOST_NAME_CHARACTERS).text);
    Path author =
        shortened(own->author, *out->detail ? MOST_NAME_CHARACTERS / 2 : MOST_NAME_CHARACTERS);
    const char *joint = *own->author && *out->detail ? " · " : "";
    text_copy(out->detail, sizeof out->detail,
              paths_format("%s%s%s", out->detail, joint, author.text).text);
    text_copy(out->picture, sizeof out->picture,
              own->has_picture ? paths_format("%s/%d.png", &LOBBY_LEVELS_ROUTE[1], choice.own).text
                               : "level-blank.png");
}

Path lobby_picture_file(const Lobby *lobby, const char *name) {
    const char *slash = strchr(name, '/');
    if (!slash)
        return paths_shared(paths_join("web", name).text);
    char *end;
    long number = strtol(slash + 1, &end, 10);
    bool is_made = number >= 0 && number < lobby->own_levels.levels.count &&
                   strcmp(end, ".png") == 0 && lobby->own_levels.levels.items[number].has_picture;
    return is_made
               ? user_levels_picture(&lobby->own_levels.levels.items[number], lobby->data_folder)
               : (Path){""};
}

static void describe(const Lobby *lobby, MenuRow row, Language language, WireRow *out) {
    const SaveFile *save_file = &lobby->save_file;
    text_copy(out->label, sizeof out->label,
              row.type == ROW_REPLAY
                  ? lobby_name_of_best(&save_file->bests.items[row.value], language).text
              : row.type == ROW_LEVEL || row.type == ROW_OWN_LEVEL
                  ? ""
                  : i18n_text(english_label(lobby, row), language));
    if (row.type == ROW_LEVEL) {
        describe_level(lobby, (RoundChoice){.level = row.value}, language, out);
    } else if (row.type == ROW_OWN_LEVEL) {
        describe_level(lobby, (RoundChoice){LOBBY_OWN_LEVEL, .own = row.value}, language, out);
    } else if (row.type == ROW_MAKE || (row.type == ROW_PAGE && row.value == LOBBY_OWN_LEVELS)) {
        text_copy(out->picture, sizeof out->picture, "level-own.png");
    } else if (row.type == ROW_MODE) {
        write_best(out, best_of(lobby, lobby->choosing, (ClockMode)row.value), language);
    } else if (row.type == ROW_REPLAY) {
        write_best(out, &save_file->bests.items[row.value], language);
    } else if (row.type == ROW_SETTING &&
               (row.value == PREFER_MUSIC || row.value == PREFER_EFFECTS)) {
        snprintf(out->detail, sizeof out->detail, "%d%%",
                 lobby_preference(lobby, (Preference)row.value));
    } else if (row.type == ROW_SETTING) {
        text_copy(out->detail, sizeof out->detail,
                  setting_text(lobby, (Preference)row.value, language));
    } else if (row.type == ROW_PAGE && row.value == LOBBY_COLLECTION) {
        snprintf(out->detail, sizeof out->detail, "%d", save_file->collection.count);
    } else if (row.type == ROW_PAGE && row.value == LOBBY_JOURNEY) {
        write_stars(out, save_file, 0, SHIPPED_MISSION_COUNT, language);
        text_copy(out->picture, sizeof out->picture, "level-journey.png");
    } else if (row.type == ROW_CHAPTER) {
        write_stars(out, save_file, row.value * SHIPPED_CHAPTER_LENGTH, SHIPPED_CHAPTER_LENGTH,
                    language);
    } else if (row.type == ROW_MISSION) {
        write_stars(out, save_file, row.value, 1, language);
    } else if (row.type == ROW_WEAR) {
        text_copy(out->detail, sizeof out->detail, hat_text(save_file, language));
    } else if (row.type == ROW_SPEED) {
        snprintf(out->detail, sizeof out->detail, "× %g", playback_speed(&lobby->playback));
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

static const char *title_of(const Lobby *lobby, Language language) {
    if (lobby->page == LOBBY_MODES)
        return level_name(lobby, lobby->choosing, language);
    return i18n_text(lobby->page == LOBBY_SHUT      ? ""
                     : lobby->page == LOBBY_CHAPTER ? SHIPPED_CHAPTERS[lobby->chapter]
                     : lobby->page == LOBBY_BRIEFING
                         ? SHIPPED_MISSIONS[lobby->playing.level - LOBBY_FIRST_MISSION].name
                         : TITLES[lobby->page],
                     language);
}

WireMenu lobby_menu(const Lobby *lobby, Language language) {
    MenuRow rows[WIRE_MOST_ROWS] = {{0}};
    WireMenu menu = {.offered = true,
                     .shows_picture = lobby->page == LOBBY_COLLECTION ||
                                      lobby->page == LOBBY_LANTERNS ||
                                      lobby->page == LOBBY_WATCHING,
                     .row_count = (uint8_t)lobby_rows(lobby, rows)};
    for (int i = 0; i < menu.row_count; i++)
        describe(lobby, rows[i], language, &menu.rows[i]);
    text_copy(menu.title, sizeof menu.title, title_of(lobby, language));
    if (lobby->page == LOBBY_COLLECTION) {
        add_cards(lobby, language, &menu);
        snprintf(menu.title, sizeof menu.title, "%.40s  %d / %d", title_of(lobby, language),
                 lobby->collection.found_count, lobby->collection.entries.count);
    }
    return menu;
}
