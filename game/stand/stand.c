#include "stand/internal.h"

#include "platform/clock.h"
#include "play/places.h"
#include "sim/outcome.h"
#include "stand/supervisor/supervisor.h"

_Static_assert((int)QUEUE_PARTY_SIZE == (int)SIM_MAX_BALLS, "a place is a ball");

static const double LONGEST_FRAME_S = 1; // nobody is timed out by the machine's own stall
static const double FIRST_INPUT_S = 1;   // a phone is not missed sooner after its turn begins

static RoundNews news_of(const Stand *stand) {
    const Session *session = stand->world.session;
    if (stand->show != SHOW_PLAYER || session->phase == PHASE_RESULT)
        return (RoundNews){.left_s = stand->queue.round_s};
    return (RoundNews){.dropped = stand->world.seats->steerer_lost &&
                                  stand->queue.timers.phase_s > FIRST_INPUT_S,
                       .paused = session->phase == PHASE_PAUSED && !stand->held,
                       .left_s = session_clock_s(session)};
}

static void begin_frame(Session *session, Seats *seats, double elapsed_s,
                        PhoneId steerers[SIM_MAX_BALLS]) {
    (void)seats;
    Stand *stand = session->mode_state;
    const StandWorld *world = &stand->world;
    Queue *queue = &stand->queue;
    elapsed_s = fmin(elapsed_s, LONGEST_FRAME_S);
    queue->party_from = world->rules->party_from;
    session->quit |= supervisor_told_to_quit();
    stand_phones_listen(stand);
    int keyboard = keyboard_place(session, (Holder){DEVICE_KEYS, 0}, false);
    if (keyboard != NO_PLACE &&
        glms_vec2_norm(steering_move(&world->session->players[keyboard].steering)) > 0)
        keyboard_note_use(stand, false);
    queue_advance(queue, elapsed_s, news_of(stand));
    stand_rounds_direct(stand, elapsed_s);
    audience_tend(stand, elapsed_s);

    for (int place = 0; place < SIM_MAX_BALLS; place++)
        steerers[place] = queue_player(queue, place) ? queue->party[place] : 0;

    VisitorId called = queue->phase == QUEUE_CALL ? queue->current : 0;
    if (called && called != stand->last_called)
        audio_cue(world->audio, CUE_CALL);
    stand->last_called = called;
}

static void end_frame(Session *session) {
    Stand *stand = session->mode_state;
    const StandWorld *world = &stand->world;
    store_tend(stand->store);
    if (stand->queue.phase == QUEUE_ROUND)
        scoring_watch(stand);
    saved_state_note(world->saved_state, &stand->queue, &stand->drawings, world->seats);
    stand_phones_answer(stand);
    stand_view_update(stand);
    pages_serve(stand->pages, &(PagesMoment){.now_s = clock_seconds(),
                                             .phones = world->seats->phones,
                                             .phone_count = world->seats->phone_count,
                                             .level = world->session->round.level,
                                             .board = &stand->board,
                                             .restarts = world->restarts,
                                             .warning = stand_warning(stand)});
    world->session->quit |= pages_told_to_quit(stand->pages);
}

static const Mode STAND_MODE = {.runs_itself = true,
                                .place_of = keyboard_place,
                                .intercept = keyboard_intercept,
                                .seat_phones = begin_frame,
                                .end_frame = end_frame};

Stand *stand_create(const StandWorld *world) {
    Stand *stand = memory_zeroed(1, sizeof *stand);
    stand->world = *world;
    stand->queue.random.state = (uint64_t)time(NULL) ^ (uint64_t)(clock_seconds() * 1e9);
    saved_state_restore(world->saved_state, &stand->queue, &stand->drawings);
    stand->store = store_open(world->data_folder, world->rules->disk_mib);
    stand->block_list = block_list_open(world->data_folder);
    stand->level_asked = paths_format("%s", world->session->round.config.level_name);
    stand_rounds_watch(stand, &world->session->round.sources);
    stand->pages_world = (PagesWorld){.server = world->seats->server,
                                      .queue = &stand->queue,
                                      .store = stand->store,
                                      .block_list = stand->block_list,
                                      .rules = world->rules,
                                      .overrides = world->overrides,
                                      .data_folder = world->data_folder,
                                      .drawings = &stand->drawings,
                                      .plan = &world->session->round.options,
                                      .has_moved_port = world->has_moved_port};
    stand->pages = pages_create(&stand->pages_world);
    world->session->mode = &STAND_MODE;
    world->session->mode_state = stand;
    return stand;
}

void stand_destroy(Stand *stand) {
    if (!stand)
        return;
    scoring_close(stand);
    stand_phones_answer(stand);
    stand->queue.revision++;
    saved_state_note(stand->world.saved_state, &stand->queue, &stand->drawings, stand->world.seats);
    // It writes into this stand until it is closed.
    Round *round = &stand->world.session->round;
    recorder_close(&round->recorder, round->sim, &(Error){""});
    level_watch_stop(stand->watch);
    pages_destroy(stand->pages);
    block_list_close(stand->block_list);
    store_close(stand->store);
    queue_destroy(&stand->queue);
    LIST_FREE(stand->seen_phones);
    LIST_FREE(stand->spare_phones);
    LIST_FREE(stand->scores);
    stand_view_destroy(&stand->stand_view);
    free(stand);
}
