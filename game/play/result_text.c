#include "play/result_text.h"

#include "core/text.h"
#include "i18n/figures.h"
#include "i18n/i18n.h"
#include "play/places.h"
#include "sim/missions.h"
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

// Of the family's smallest kind that has at least that volume.
static const char *name_by_volume(const Sim *sim, double volume_m3, Language language) {
    LIST_EACH (kind, sim->ladder) {
        if (sim->kinds[*kind].in_family && sim->level->kinds.items[*kind].volume_m3 >= volume_m3)
            return kind_name(&sim->level->kinds.items[*kind], 1, language);
    }
    return "";
}

ShortText outcome_score(const Sim *sim, double score, Language language) {
    MissionType type = missions_scored_as(sim);
    ShortText text = type == MISSION_RACE || type == MISSION_AVOID ? figures_clock(score)
                                                                   : figures_length(score);
    if (type == MISSION_MOST)
        snprintf(text.text, sizeof text.text, "× %.0f", score);
    if (type == MISSION_BIGGEST)
        text_copy(text.text, sizeof text.text, name_by_volume(sim, score, language));
    if (type == MISSION_EXACT)
        snprintf(text.text, sizeof text.text, "± %.3g%%", ceil(1000 * score - 1e-6) / 10);
    return text;
}

ShortText outcome_score_for(const Sim *sim, int stars, Language language) {
    const Mission *mission = &sim->level->mission;
    MissionType type = missions_scored_as(sim);
    double pass = type == MISSION_MOST                            ? mission->count
                  : type == MISSION_BIGGEST                       ? mission->least_m3
                  : type == MISSION_EXACT                         ? mission->within
                  : type == MISSION_RACE || type == MISSION_AVOID ? sim->rules.seconds
                                                                  : sim_goal_diameter(sim);
    return outcome_score(sim, stars > 1 ? missions_score_for(sim, stars) : pass, language);
}

ShortText outcome_size(const Sim *sim, const Ball *ball) {
    return missions_hide_size(sim) ? (ShortText){"? "} : figures_length(ball->diameter_m);
}

static Words goal_after_passing(const Sim *sim, Language language) {
    int next = missions_stars_so_far(sim) + 1;
    Words words = {""};
    if (next <= 3 && sim->party != PARTY_VERSUS)
        outcome_add_line(&words, SAY("Next ★: %s"), outcome_score_for(sim, next, language).text);
    else
        outcome_add_line(&words, "%s", SAY("Keep rolling"));
    return words;
}

static Words plain_goal(const Sim *sim, Language language) {
    Words words = {""};
    ShortText size = figures_length(sim->rules.goal_diameter_m);
    if (sim->level->has_finish)
        outcome_add_line(&words, "%s", SAY("Reach the finish"));
    else if (missions_go_on(sim) && sim->party == PARTY_VERSUS)
        outcome_add_line(&words, "%s", SAY("Be the biggest at the end"));
    else if (sim->rules.goal_diameter_m > 0 && sim->party == PARTY_VERSUS)
        outcome_add_line(&words, SAY("Be first to %s, or biggest"), size.text);
    else if (sim->rules.goal_diameter_m > 0 && sim->party == PARTY_TOGETHER)
        outcome_add_line(&words, SAY("Reach %s together"), size.text);
    else if (missions_have_rival(sim))
        outcome_add_line(&words, SAY("Be first to %s"), size.text);
    else if (sim->rules.goal_diameter_m > 0)
        outcome_add_line(&words, SAY("Reach %s"), size.text);
    else if (sim->level->goal_kinds.count > 0)
        outcome_add_line(&words, SAY("Roll up: %s"), goal_kinds_of(sim, language).text);
    else if (sim->goal_count > 0)
        outcome_add_line(&words, "%s", SAY("Roll up everything"));
    return words;
}

Words outcome_goal(const Sim *sim, Language language) {
    const Mission *mission = &sim->level->mission;
    const char *family = mission->family ? SAY(mission->family) : "";
    bool has_passed = sim->goal_tick && sim->outcome == OUTCOME_PLAYING;
    Words usual = has_passed ? goal_after_passing(sim, language) : plain_goal(sim, language),
          words = {""};
    if (mission->type == MISSION_MOST && has_passed)
        outcome_add_line(&words, "%s × %.0f  ·  %s", family, missions_score(sim), usual.text);
    else if (mission->type == MISSION_MOST)
        outcome_add_line(&words, SAY("Gather %s (%.0f / %d)"), family, missions_score(sim),
                         mission->count);
    else if (mission->type == MISSION_BIGGEST)
        outcome_add_line(&words, SAY("Just one, and big: %s"), family);
    else if (mission->type == MISSION_EXACT)
        outcome_add_line(&words, SAY("Let go at %s"),
                         figures_length(sim->rules.goal_diameter_m).text);
    else if (mission->type == MISSION_FEW)
        outcome_add_line(&words, SAY("%s  ·  Pickups left: %d"), usual.text,
                         mission->count - sim->balls[0].picked_count);
    else if (mission->type == MISSION_AVOID)
        outcome_add_line(&words, SAY("%s  ·  Touch no %s"), usual.text, family);
    return *words.text ? words : usual;
}

Words outcome_player(const Session *session, int place, Language language) {
    Words words = {""};
    if (session->players[place].name[0])
        outcome_add_line(&words, "%s", session->players[place].name);
    else if (missions_have_rival(session->round.sim) && place == 1)
        outcome_add_line(&words, "%s", SAY("Rival"));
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
                         SAY(sim->outcome == OUTCOME_TIMEOUT ? "Time's up!"
                             : sim->outcome == OUTCOME_LOST  ? "Oh dear!"
                                                             : "The end"));
    return words;
}

bool outcome_has_stars(const Sim *sim) {
    return missions_are_scored(sim) && sim->party != PARTY_VERSUS;
}

// A size is shown anyway, so it is not said twice.
static Words stars_lines(const Sim *sim, Language language) {
    MissionType type = missions_scored_as(sim);
    int stars = missions_stars_so_far(sim);
    bool says_score = stars > 0 && type != MISSION_SIZE && type != MISSION_FEW;
    Words words = {""};
    outcome_add_line(&words, "%s%s%s", lobby_stars(stars).text, says_score ? "  " : "",
                     says_score ? outcome_score(sim, missions_score(sim), language).text : "");
    if (stars > 0 && stars < 3)
        outcome_add_line(&words, SAY("Next ★: %s"),
                         outcome_score_for(sim, stars + 1, language).text);
    return words;
}

Words outcome_summary(const Session *session, int place, Language language) {
    const Sim *sim = session->round.sim;
    const Ball *ball = &sim->balls[place];
    ShortText total = figures_length(sim_counted_diameter(sim, ball)),
              goal = figures_length(sim->rules.goal_diameter_m);
    bool fell_short = sim->rules.goal_diameter_m > 0 && !sim->goal_tick;
    Words words = {""};
    if (outcome_has_stars(sim))
        outcome_add_line(&words, "%s", stars_lines(sim, language).text);
    if (sim->party == PARTY_VERSUS)
        outcome_add_line(&words, SAY("%s of %d in the party"), outcome_rank(sim, place, language),
                         places_by_rank(sim, (int[SIM_MAX_BALLS]){0}));
    else if (sim->party == PARTY_TOGETHER && fell_short)
        outcome_add_line(&words, SAY("Together: %s of %s"), total.text, goal.text);
    else if (sim->party == PARTY_TOGETHER)
        outcome_add_line(&words, SAY("Together: %s"), total.text);
    else if (fell_short)
        outcome_add_line(&words, SAY("The goal was %s"), goal.text);
    if (sim_goal_is_met_by(sim, ball) && !missions_are_scored(sim))
        outcome_add_line(&words, SAY("Time: %s"), figures_clock(sim->goal_at_s).text);
    if (session->lobby && session->lobby->is_new_best)
        outcome_add_line(&words, "%s", SAY("A new best!"));
    return words;
}
