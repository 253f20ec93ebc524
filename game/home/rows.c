// What each page of the menu lists, and its words.
#include "home/home.h"

#include "home/phrases.h"

#include <stdio.h>
#include <string.h>

static const char *const MODES[MODE_COUNT] = {"Beat the clock", "Race to the size", "No clock"};

static const char *const COMPANIES[COMPANY_COUNT] = {
    "", "Party: together", "Party: against each other", "Against three bots"};

static bool is_course(int level) {
    return level != HOME_OWN_LEVEL &&
           strcmp(HOME_LEVELS[level].key, HOME_LEVELS[level].timed_key) == 0;
}

int home_rows(const Home *home, Row rows[WIRE_MOST_ROWS]) {
    int count = 0;
    switch (home->page) {
    case HOME_SHUT:
        return 0;
    case HOME_LEVELS_PAGE:
        for (; count < HOME_LEVEL_COUNT + (home->own_level.text[0] != '\0'); count++)
            rows[count] = (Row){ROW_LEVEL, count};
        rows[count++] = (Row){ROW_PAGE, HOME_BOOK};
        rows[count++] = (Row){ROW_PAGE, HOME_SETTINGS};
        break;
    case HOME_MODES:
        for (; count < (is_course(home->choosing.level) ? 1 : MODE_COUNT); count++)
            rows[count] = (Row){ROW_MODE, count};
        for (int company = COMPANY_TOGETHER; company < COMPANY_COUNT; company++)
            rows[count++] = (Row){ROW_COMPANY, company};
        break;
    case HOME_BOOK:
        rows[count++] = (Row){ROW_TURN, -1};
        rows[count++] = (Row){ROW_TURN, 1};
        break;
    case HOME_GIVE_UP:
        rows[count++] = (Row){ROW_GIVE_UP, 0};
        break;
    case HOME_SETTINGS:
        for (; count < PREFERENCE_COUNT; count++)
            rows[count] = (Row){ROW_SETTING, count};
        break;
    }
    rows[count++] = (Row){ROW_BACK, 0};
    return count;
}

static const char *level_name(const Home *home, int level, bool in_japanese) {
    return level == HOME_OWN_LEVEL ? home->own_name.text
                                   : phrases_say(HOME_LEVELS[level].name, in_japanese);
}

static void write_best(WireRow *row, const Best *best, bool in_japanese) {
    if (best)
        snprintf(
            row->detail, sizeof row->detail, "%s %.20s",
            phrases_say(best->won ? "Won in" : "Best", in_japanese),
            (best->won ? phrases_clock(best->seconds) : phrases_length(best->diameter_m)).text);
}

static const char *setting_text(const Home *home, Preference preference) {
    static const char *const SWITCH[] = {"Off", "On"},
                             *const SENSITIVITY[] = {"Low", "Normal", "High"},
                             *const LANGUAGE[] = {"Automatic", "English", "日本語"};
    int value = home_preference(home, preference);
    return (preference == PREFER_SENSITIVITY ? SENSITIVITY
            : preference == PREFER_LANGUAGE  ? LANGUAGE
                                             : SWITCH)[value];
}

static const char *label_of(const Home *home, Row row, bool in_japanese) {
    if (row.type == ROW_LEVEL)
        return level_name(home, row.value, in_japanese);
    if (row.type == ROW_GIVE_UP)
        return phrases_say("Yes, start the new one", in_japanese);
    if (row.type == ROW_MODE && is_course(home->choosing.level))
        return phrases_say("Race to the finish", in_japanese);
    return phrases_say(row.type == ROW_MODE      ? MODES[row.value]
                       : row.type == ROW_COMPANY ? COMPANIES[row.value]
                       : row.type == ROW_SETTING ? PREFERENCES[row.value].label
                       : row.type == ROW_PAGE ? (row.value == HOME_BOOK ? "Collection" : "Settings")
                       : row.type == ROW_TURN ? (row.value < 0 ? "Smaller" : "Bigger")
                                              : "Back",
                       in_japanese);
}

static void describe(const Home *home, Row row, bool in_japanese, WireRow *out) {
    const Keepsakes *keepsakes = &home->keepsakes;
    phrases_fit(out->label, sizeof out->label, label_of(home, row, in_japanese));
    if (row.type == ROW_LEVEL) {
        for (int mode = 0; mode < MODE_COUNT && !out->detail[0]; mode++)
            write_best(out, keepsakes_best(keepsakes, home_level_key(home, row.value), (Mode)mode),
                       in_japanese);
        if (row.value != HOME_OWN_LEVEL)
            snprintf(out->picture, sizeof out->picture, "level-%s.png", HOME_LEVELS[row.value].key);
    } else if (row.type == ROW_MODE) {
        write_best(
            out,
            keepsakes_best(keepsakes, home_level_key(home, home->choosing.level), (Mode)row.value),
            in_japanese);
    } else if (row.type == ROW_SETTING &&
               (row.value == PREFER_MUSIC || row.value == PREFER_EFFECTS)) {
        snprintf(out->detail, sizeof out->detail, "%d%%",
                 home_preference(home, (Preference)row.value));
    } else if (row.type == ROW_SETTING) {
        phrases_fit(out->detail, sizeof out->detail,
                    phrases_say(setting_text(home, (Preference)row.value), in_japanese));
    } else if (row.type == ROW_PAGE && row.value == HOME_BOOK) {
        snprintf(out->detail, sizeof out->detail, "%d", keepsakes->collection.count);
    }
}

_Static_assert((int)BOOK_PAGE_SIZE <= (int)WIRE_MOST_CARDS, "a page of the book fits a menu");

// One that is not found yet has only a question mark.
static void add_cards(const Home *home, bool in_japanese, WireMenu *menu) {
    for (int at = home->book_page * BOOK_PAGE_SIZE;
         at < home->book.entries.count && menu->card_count < BOOK_PAGE_SIZE; at++) {
        const BookEntry *entry = &home->book.entries.items[at];
        WireRow *card = &menu->cards[menu->card_count++];
        *card = (WireRow){.label = "?"};
        if (entry->found.count == 0)
            continue;
        phrases_fit(card->label, sizeof card->label,
                    in_japanese ? entry->found.name_ja : entry->found.name);
        snprintf(card->detail, sizeof card->detail, "× %d", entry->found.count);
        if (entry->kind != BOOK_NO_PICTURE)
            snprintf(card->picture, sizeof card->picture, "%s/%d.png", &HOME_KINDS_ROUTE[1],
                     entry->kind);
    }
}

WireMenu home_menu(const Home *home, bool in_japanese) {
    Row rows[WIRE_MOST_ROWS] = {{0}};
    WireMenu menu = {.offered = true,
                     .shows_picture = home->page == HOME_BOOK,
                     .row_count = (uint8_t)home_rows(home, rows)};
    for (int i = 0; i < menu.row_count; i++)
        describe(home, rows[i], in_japanese, &menu.rows[i]);
    if (home->page == HOME_BOOK)
        add_cards(home, in_japanese, &menu);
    if (home->page == HOME_GIVE_UP)
        phrases_fit(menu.title, sizeof menu.title,
                    phrases_say("Give up the paused round?", in_japanese));
    else if (home->page == HOME_BOOK)
        snprintf(menu.title, sizeof menu.title, "%s  %d / %d",
                 phrases_say("Collection", in_japanese), home->book.found_count,
                 home->book.entries.count);
    else if (home->page == HOME_MODES)
        phrases_fit(menu.title, sizeof menu.title,
                    level_name(home, home->choosing.level, in_japanese));
    else if (home->page != HOME_SHUT)
        phrases_fit(
            menu.title, sizeof menu.title,
            phrases_say(home->page == HOME_SETTINGS ? "Settings" : "Where to roll?", in_japanese));
    return menu;
}
