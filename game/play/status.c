#include "play/status.h"

#include "core/text.h"
#include "play/host.h"
#include "play/places.h"
#include "play/result_text.h"
#include "play/tips.h"
#include "sim/missions.h"
#include "sim/outcome.h"

#include <string.h>

static WirePhase wire_phase(const Session *session, int place) {
    static const WirePhase PHASES[] = {[PHASE_TITLE] = WIRE_PHASE_TITLE,
                                       [PHASE_COUNTDOWN] = WIRE_PHASE_COUNTDOWN,
                                       [PHASE_PLAYING] = WIRE_PHASE_PLAYING,
                                       [PHASE_PAUSED] = WIRE_PHASE_PAUSED,
                                       [PHASE_RESULT] = WIRE_PHASE_TIME_UP};
    const Sim *sim = session->round.sim;
    if (session->phase == PHASE_PLAYING && session->players[place].settling_s > 0)
        return WIRE_PHASE_COUNTDOWN;
    if (session_is_viewing(session))
        return WIRE_PHASE_PLAYING;
    return sim_is_won_by(sim, &sim->balls[place]) ? WIRE_PHASE_WON : PHASES[session->phase];
}

static WireCoaching coaching_of(const Session *session, int place, Language language) {
    const Sim *sim = session->round.sim;
    Tips tips = tips_of(session, place);
    WireCoaching coaching = {.hints_off = !session->round.hints,
                             .offers_restart = tips.offers_restart,
                             .teaches_roll = tips.teaches_roll,
                             .teaches_look = tips.teaches_look};
    if (tips.hint) {
        HintLine line = hint_line(tips.hint, sim->level, language);
        snprintf(coaching.hint, sizeof coaching.hint, "%.*s",
                 text_fitting_size(line.text, sizeof coaching.hint - 1), line.text);
    }
    if (tips.near_miss) {
        const char *name = kind_name(sim_kind_of(sim, tips.near_miss->prop), 1, language);
        coaching.near_miss_m = (float)hint_size_needed_m(tips.near_miss->needed_m);
        snprintf(coaching.near_miss_name, sizeof coaching.near_miss_name, "%.*s",
                 text_fitting_size(name, sizeof coaching.near_miss_name - 1), name);
    }
    return coaching;
}

static void tell_news(WireStatus *status, const Session *session, int place, Language language) {
    const Sim *sim = session->round.sim;
    const News *news = &session->players[place].news;
    const char *incident = tips_incident(session, place, language);
    if (session->phase == PHASE_PLAYING && incident) {
        text_copy(status->message, sizeof status->message, incident);
        return;
    }
    bool unlocked = news_shows_unlocked(news);
    if (session->phase != PHASE_PLAYING || !(unlocked || news_shows_pickup(news)))
        return;
    const Kind *kind =
        unlocked ? &sim->level->kinds.items[news->unlocked] : sim_kind_of(sim, news->pickup);
    char line[2 * sizeof status->message], name[sizeof status->message];
    size_t other_size = strlen(i18n_text("Now in reach: %s", language)) - strlen("%s");
    text_copy(name, sizeof name - other_size, kind_name(kind, 2, language));
    snprintf(line, sizeof line, i18n_text("Now in reach: %s", language), name);
    text_copy(status->message, sizeof status->message,
              unlocked ? line : kind_name(kind, 1, language));
}

// The goal, and then what each number of stars needs.
static void add_briefing_cards(WireMenu *menu, const Sim *sim, Language language) {
    WireRow *goal = &menu->cards[menu->card_count++];
    text_copy(goal->label, sizeof goal->label, outcome_goal(sim, language).text);
    text_copy(goal->detail, sizeof goal->detail, figures_clock(sim->rules.seconds).text);
    for (int stars = 1; stars <= 3; stars++) {
        WireRow *card = &menu->cards[menu->card_count++];
        text_copy(card->label, sizeof card->label, lobby_stars(stars).text);
        text_copy(card->detail, sizeof card->detail, outcome_score_for(sim, stars, language).text);
    }
}

WireStatus status_of(const Session *session, int place, Language language) {
    if (session_is_showing_off(session))
        return (WireStatus){.phase = WIRE_PHASE_TITLE};
    const Sim *sim = session->round.sim;
    const Ball *ball = &sim->balls[place];
    const Player *player = &session->players[place];
    vec2s move = steering_move(&player->steering);
    WireStatus status = {
        .phase = wire_phase(session, place),
        .counts_down = sim->rules.seconds > 0,
        .seconds = (float)(session->phase == PHASE_COUNTDOWN ? session_countdown_s(session)
                           : player->settling_s > 0          ? player->settling_s
                                                             : session_clock_s(session)),
        .diameter_m = missions_hide_size(sim) ? 0 : (float)ball->diameter_m,
        .progress = missions_hide_size(sim) ? 0 : sim_progress(sim, ball),
        .picked = (uint32_t)ball->picked_count,
        .move = {move.x, move.y},
        .player = places_are_shared(session) ? (uint8_t)(place + 1) : 0,
        .coaching = coaching_of(session, place, language),
    };
    text_copy(status.goal, sizeof status.goal, outcome_goal(sim, language).text);
    if (session->phase == PHASE_RESULT) {
        text_copy(status.headline, sizeof status.headline,
                  outcome_headline(session, place, language).text);
        text_copy(status.summary, sizeof status.summary,
                  outcome_summary(session, place, language).text);
    }
    if (session->lobby) {
        status.reduces_motion = session_reduces_motion(session);
        status.hides_clock = lobby_hides_clock(session->lobby);
        status.menu = lobby_menu(session->lobby, language);
        status.menu.offered = session_offers_lobby(session);
        if (session->lobby->page == LOBBY_BRIEFING)
            add_briefing_cards(&status.menu, sim, language);
        text_copy(status.speech, sizeof status.speech, host_speech(session, language).text);
    }
    if (session->phase == PHASE_TITLE && session_gathering_s(session) > 0)
        snprintf(status.message, sizeof status.message, i18n_text("Starts in %d", language),
                 (int)ceil(session_gathering_s(session)));
    tell_news(&status, session, place, language);
    return status;
}
