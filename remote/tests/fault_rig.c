#include "fault_rig.h"

#include "core/memory.h"
#include "core/random.h"

enum { SIDE = 48 }; // of noise, so that a frame takes several TCP segments

int rig_start(void **state) {
    void *game;
    if (loopback_start(&game) != 0)
        return -1;
    Rig *rig = *state = memory_zeroed(1, sizeof *rig);
    rig->game = game;
    rig->draws = true;
    Error error;
    rig->relay =
        relay_start(&(RelayConfig){.target_port = rig->game->config.port, .seed = 4}, &error);
    assert_non_null(rig->relay);
    rig->client = korokoro_open("127.0.0.1", relay_port(rig->relay), LOOPBACK_CODE, NULL);
    korokoro_set_view(rig->client, SIDE, SIDE, 30);
    korokoro_set_stick(rig->client, (float[]){0, 1});
    rig_await_round_trip(rig);
    rig->first_id = rig->phone.id;
    rig->states = 0;
    return 0;
}

int rig_stop(void **state) {
    Rig *rig = *state;
    korokoro_close(rig->client);
    relay_stop(rig->relay);
    loopback_stop(&(void *){rig->game});
    free(rig);
    return 0;
}

static void turn_game(Rig *rig) {
    Loopback *game = rig->game;
    rig->has_phone = game->server && loopback_look(game);
    if (!rig->has_phone)
        return;
    rig->phone = game->phones[0];
    server_set_status(game->server, rig->phone.id, &(WireStatus){.phase = WIRE_PHASE_PLAYING});
    if (!rig->draws || !rig->phone.wants_picture)
        return;
    ServerPicture picture = server_begin_picture(game->server, SIDE, SIDE);
    Random random = {rig->frames};
    for (int i = 0; i < SIDE * SIDE * 4; i++)
        picture.pixels[i] = (uint8_t)random_next(&random);
    server_submit_picture(game->server, game->phones, 1);
}

static void take_frame(Rig *rig, const KorokoroFrame *frame) {
    assert_non_null(frame->rgba);
    assert_int_equal(frame->width, frame->height);
    // Zero is from a restarted game that has had no input yet.
    assert_true(!frame->input_sequence || frame->input_sequence >= rig->newest_shown);
    rig->newest_shown = frame->input_sequence;
    rig->png_size = frame->png_size;
    rig->frames++;
}

void rig_turn(Rig *rig) {
    turn_game(rig);
    uint32_t sequence = korokoro_send_input(rig->client);
    // A caller times its inputs by these numbers, so none may be used behind its back.
    assert_true(sequence <= 1 || sequence == rig->newest_sent + 1);
    rig->newest_sent = sequence ? sequence : rig->newest_sent;
    const KorokoroEvent *event = korokoro_poll(rig->client, 5);
    if (!event)
        return;
    if (event->frame)
        take_frame(rig, event->frame);
    rig->moments += event->moment != NULL;
    if (event->state_changed)
        rig->states |= 1u << korokoro_state(rig->client);
}

void rig_run_for(Rig *rig, double seconds) {
    double end_s = clock_seconds() + seconds;
    RIG_UNTIL(rig, clock_seconds() >= end_s);
}

void rig_await_state(Rig *rig, KorokoroState state) {
    rig->states &= ~(1u << state);
    RIG_UNTIL(rig, rig->states & 1u << state);
}

void rig_await_round_trip(Rig *rig) {
    uint32_t sent = rig->newest_sent;
    RIG_UNTIL(rig,
              rig->newest_shown > sent && korokoro_state(rig->client) == KOROKORO_STATE_JOINED);
}

void rig_assert_plays_on(Rig *rig) {
    rig_await_round_trip(rig);
    assert_int_equal(loopback_look(rig->game), 1);
    assert_int_equal(rig->phone.id, rig->first_id);
    assert_true(rig->phone.input.has_stick && rig->phone.input.stick[1] == 1);
}
