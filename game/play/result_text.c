#include "play/result_text.h"

#include "core/text.h"
#include "i18n/figures.h"
#include "i18n/i18n.h"
#include "play/places.h"
#include "sim/outcome.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#define SAY(english) i18n_text(english, language)

void outcome_add_line(Words *words, const char *format, ...) {
    char line[2 * sizeof words->text];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    size_t length = strlen(words->text);
    if (length && length + 1 < sizeof words->text)
        words->text[length++] = '\n';
    text_copy(words->text + length, sizeof words->text - length, line);
}

// "cartons, mugs (3 / 10)"
static Words goal_kinds_of(const Sim *sim, Language language) {
    enum { MOST_NAMED = 2, NAME_SIZE = 36 };
    const Level *level = sim->level;
    char names[MOST_NAMED][NAME_SIZE] = {""};
    for (int i = 0; i < MOST_NAMED && i < level->goal_kinds.count; i++) {
        const Kind *kind = &level->kinds.items[level->goal_kinds.items[i]];
        text_copy(names[i], NAME_SIZE, kind_name(kind, sim->goal_count, language));
    }
    Words words = {""};
    outcome_add_line(&words, "%s%s%s%s (%d / %d)", names[0], *names[1] ? ", " : "", names[1],
                     level->goal_kinds.count > MOST_NAMED ? "…" : "",
                     sim->goal_count - sim->goal_left, sim->goal_count);
    return words;
}

Words outcome_goal(const Sim *sim, Language language) {
    Words words = {""};
    ShortText size = figures_length(sim->rules.goal_diameter_m);
    if (sim->level->has_finish)
        outcome_add_line(&words, "%s", SAY("Reach the finish"));
    else if (sim->rules.goal_diameter_m > 0 && sim->party == PARTY_VERSUS)
        outcome_add_line(&words, SAY("Be first to %s, or biggest"), size.text);
    else if (sim->rules.goal_diameter_m > 0 && sim->party == PARTY_TOGETHER)
        outcome_add_line(&words, SAY("Reach %s together"), size.text);
    else if (sim->rules.goal_diameter_m > 0)
        outcome_add_line(&words, SAY("Reach %s"), size.text);
    else if (sim->level->goal_kinds.count > 0)
        outcome_add_line(&words, SAY("Roll up: %s"), goal_kinds_of(sim, language).text);
    else if (sim->goal_count > 0)
        outcome_add_line(&words, "%s", SAY("Roll up everything"));
    return words;
}

Words outcome_player(const Session *session, int place, Language language) {
    Words words = {""};
    if (session->players[place].name[0])
        outcome_add_line(&words, "%s", session->players[place].name);
    else if (session->round.bots[place])
        outcome_add_line(&words, "%s", SAY("Bot"));
    else
        outcome_add_line(&words, SAY("Player %d"), place + 1);
    return words;
}

const char *outcome_rank(const Sim *sim, int place, Language language) {
    static const char *const RANKS[SIM_MAX_BALLS] = {"1st", "2nd", "3rd", "4th"};
    int rank = sim_rank(sim, &sim->balls[place]);
    return SAY(RANKS[(rank < SIM_MAX_BALLS ? rank : SIM_MAX_BALLS) - 1]);
}

Words outcome_headline(const Session *session, int place, Language language) {
    const Sim *sim = session->round.sim;
    const Ball *winner = sim_winner(sim);
    Words words = {""};
    if (winner && winner - sim->balls == place)
        outcome_add_line(&words, "%s", SAY("You win!"));
    else if (winner)
        outcome_add_line(&words, SAY("%s wins!"),
                         outcome_player(session, (int)(winner - sim->balls), language).text);
    else if (sim->party == PARTY_VERSUS)
        outcome_add_line(&words, "%s", SAY("A draw!"));
    else if (sim->outcome == OUTCOME_WON)
        outcome_add_line(&words, "%s", SAY(place == NO_PLACE ? "All rolled up!" : "You did it!"));
    else
        outcome_add_line(&words, "%s",
                         SAY(sim->outcome == OUTCOME_TIMEOUT ? "Time's up!" : "The end"));
    return words;
}

Words outcome_summary(const Session *session, int place, Language language) {
    const Sim *sim = session->round.sim;
    const Ball *ball = &sim->balls[place];
    ShortText total = figures_length(sim_counted_diameter(sim, ball)),
              goal = figures_length(sim->rules.goal_diameter_m);
    bool fell_short = sim->rules.goal_diameter_m > 0 && sim->outcome != OUTCOME_WON;
    Words words = {""};
    if (sim->party == PARTY_VERSUS)
        outcome_add_line(&words, SAY("%s of %d in the party"), outcome_rank(sim, place, language),
                         places_by_rank(sim, (int[SIM_MAX_BALLS]){0}));
    else if (sim->party == PARTY_TOGETHER && fell_short)
        outcome_add_line(&words, SAY("Together: %s of %s"), total.text, goal.text);
    else if (sim->party == PARTY_TOGETHER)
        outcome_add_line(&words, SAY("Together: %s"), total.text);
    else if (fell_short)
        outcome_add_line(&words, SAY("The goal was %s"), goal.text);
    if (sim_goal_is_met_by(sim, ball))
        outcome_add_line(&words, SAY("Time: %s"), figures_clock(sim_seconds(sim)).text);
    if (session->lobby && session->lobby->is_new_best)
        outcome_add_line(&words, "%s", SAY("A new best!"));
    return words;
}
