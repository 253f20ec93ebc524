#include "round.h"

#include "core/memory.h"
#include "i18n/figures.h"
#include "i18n/i18n.h"
#include "platform/libc.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

static const struct {
    float countdown_s, neutral_after_s, hand_over_after_s;
    float start_diameter_m, goal_diameter_m;
    int pickups;
} TUNING = {.countdown_s = 3,
            .neutral_after_s = 0.4f,
            .hand_over_after_s = 3,
            .start_diameter_m = 0.25f,
            .goal_diameter_m = 1.2f,
            .pickups = 12};

static const char *const PICKUPS[] = {"Matchbox", "Banana", "Apple", "Milk carton"};

// The phase that a button leads to from another.
static const struct {
    WirePhase from;
    WireButton button;
    WirePhase to;
} TRANSITIONS[] = {
    {WIRE_PHASE_PLAYING, WIRE_BUTTON_PAUSE, WIRE_PHASE_PAUSED},
    {WIRE_PHASE_PAUSED, WIRE_BUTTON_PAUSE, WIRE_PHASE_PLAYING},
    {WIRE_PHASE_PAUSED, WIRE_BUTTON_CONFIRM, WIRE_PHASE_PLAYING},
    {WIRE_PHASE_WON, WIRE_BUTTON_CONFIRM, WIRE_PHASE_TITLE},
    {WIRE_PHASE_TIME_UP, WIRE_BUTTON_CONFIRM, WIRE_PHASE_TITLE},
};

// The present player, or else the oldest phone that is sending input.
static const ServerPhone *choose_player(MockRound *round, const ServerPhone *phones,
                                        int phone_count) {
    const ServerPhone *chosen = NULL;
    for (const ServerPhone *phone = phones; phone < phones + phone_count; phone++) {
        bool active = phone->input.sequence && phone->silent_s < TUNING.hand_over_after_s;
        if (active && (!chosen || phone->id == round->player))
            chosen = phone;
    }
    if (chosen && chosen->id != round->player) {
        round->player = chosen->id;
        memcpy(round->presses, chosen->input.presses, sizeof round->presses);
        round->status.phase = WIRE_PHASE_TITLE;
        round->tilt = (Tilt){0};
    }
    return chosen;
}

static bool offers_menu(const MockRound *round) {
    return round->status.phase >= WIRE_PHASE_PAUSED;
}

// A row's detail counts its presses, and the last row shuts it.
static void follow_menu(MockRound *round, const WireInput *input) {
    static const char *const LABELS[] = {"The desk", "おにわ", "<b>Tom & \"Jerry\"</b>", "Back"};
    WireMenu *menu = &round->status.menu;
    int back = WIRE_BUTTON_FIRST_ROW + COUNT_OF(LABELS) - 1;
    bool is_open = (menu->row_count > 0) !=
                   (input->presses[WIRE_BUTTON_MENU] != round->presses[WIRE_BUTTON_MENU]);
    *menu = (WireMenu){.offered = offers_menu(round)};
    if (!is_open || !menu->offered || input->presses[back] != round->presses[back])
        return;
    *menu = (WireMenu){.offered = true,
                       .row_count = COUNT_OF(LABELS),
                       .title = "Where to roll?",
                       .rows = {{.picture = "level-desk.png"}}};
    for (int i = 0; i < menu->row_count; i++) {
        snprintf(menu->rows[i].label, sizeof menu->rows[i].label, "%s", LABELS[i]);
        if (i < menu->row_count - 1)
            snprintf(menu->rows[i].detail, sizeof menu->rows[i].detail, "× %d",
                     input->presses[WIRE_BUTTON_FIRST_ROW + i]);
    }
}

static void follow_buttons(MockRound *round, const WireInput *input) {
    for (int i = 0; i < COUNT_OF(TRANSITIONS); i++) {
        WireButton button = TRANSITIONS[i].button;
        if (round->status.phase == TRANSITIONS[i].from &&
            input->presses[button] != round->presses[button]) {
            round->status.phase = TRANSITIONS[i].to;
            break;
        }
    }
    follow_menu(round, input);
    round->status.coaching.hints_off ^=
        input->presses[WIRE_BUTTON_HINTS] != round->presses[WIRE_BUTTON_HINTS];
    memcpy(round->presses, input->presses, sizeof round->presses);
}

static void play(MockRound *round, Server *server, double step_s) {
    WireStatus *status = &round->status;
    float speed = fminf(1, hypotf(status->move[0], status->move[1]));
    status->progress = fminf(1, status->progress + 3 * speed * step_s / round->limit_s);
    status->diameter_m = TUNING.start_diameter_m +
                         status->progress * (TUNING.goal_diameter_m - TUNING.start_diameter_m);
    if (status->progress * TUNING.pickups >= status->picked + 1) {
        status->picked++;
        server_send_event(server, round->player, (WireEvent){WIRE_EVENT_PICKUP, 0.5f});
    }
    if (status->progress == 1) {
        status->phase = WIRE_PHASE_WON;
        server_send_event(server, round->player, (WireEvent){WIRE_EVENT_WON, 1});
    } else if (status->seconds == 0) {
        status->phase = WIRE_PHASE_TIME_UP;
    }
}

static void advance(MockRound *round, Server *server, bool has_player, double step_s) {
    WireStatus *status = &round->status;
    if (status->phase == WIRE_PHASE_TITLE && has_player)
        *status = (WireStatus){.phase = WIRE_PHASE_COUNTDOWN,
                               .counts_down = true,
                               .seconds = TUNING.countdown_s,
                               .diameter_m = TUNING.start_diameter_m,
                               .coaching = status->coaching};
    if (status->phase == WIRE_PHASE_COUNTDOWN || status->phase == WIRE_PHASE_PLAYING)
        status->seconds = fmaxf(0, status->seconds - step_s);
    if (status->phase == WIRE_PHASE_PLAYING) {
        play(round, server, step_s);
    } else if (status->phase == WIRE_PHASE_COUNTDOWN && status->seconds == 0) {
        status->phase = WIRE_PHASE_PLAYING;
        status->seconds = round->limit_s;
    }
}

WireInput round_update(MockRound *round, Server *server, const ServerPhone *phones, int phone_count,
                       double step_s) {
    const ServerPhone *player = choose_player(round, phones, phone_count);
    WireInput input = {0};
    bool recentres = false;
    Tilt grip = round->tilt;
    if (player && player->silent_s < TUNING.neutral_after_s) {
        input = player->input;
        recentres = input.presses[WIRE_BUTTON_RECENTRE] != round->presses[WIRE_BUTTON_RECENTRE];
        follow_buttons(round, &input);
    }
    vec2s move = tilt_follow(&round->tilt, &input, (float)step_s,
                             round->status.phase < WIRE_PHASE_PLAYING, recentres);
    memcpy(round->status.move, move.raw, sizeof move.raw);
    if (!input.sequence) // a silent phone keeps its neutral
        round->tilt = grip;
    advance(round, server, player != NULL, step_s);
    round->has_player = player != NULL;
    return input;
}

void round_begin(MockRound *round, const ServerPhone *player) {
    round->player = player->id;
    memcpy(round->presses, player->input.presses, sizeof round->presses);
    round->status = (WireStatus){0};
    round->tilt = (Tilt){0};
    advance(round, NULL, true, 0);
}

WireStatus round_status(const MockRound *round, const ServerPhone *phone) {
    WireStatus status = round->status;
    status.steering = !round->has_player || phone->id == round->player;
    Language language = i18n_language(phone->language);
    snprintf(status.goal, sizeof status.goal, i18n_text("Reach %s", language),
             figures_length(TUNING.goal_diameter_m).text);
    if (status.phase == WIRE_PHASE_WON)
        snprintf(status.summary, sizeof status.summary, i18n_text("Time: %s", language),
                 figures_clock(round->limit_s - status.seconds).text);
    if (status.picked)
        snprintf(status.message, sizeof status.message, "%s",
                 i18n_text(PICKUPS[(status.picked - 1) % COUNT_OF(PICKUPS)], language));
    return status;
}
