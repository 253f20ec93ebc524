#include "attendant/parts.h"

#include "base/clock.h"
#include "play/places.h"
#include "sim/round.h"

_Static_assert((int)STAND_PARTY_SIZE == (int)SIM_MAX_BALLS, "a place is a ball");

static const double LONGEST_FRAME_S = 1; // nobody is timed out by the machine's own stall
static const double FIRST_INPUT_S = 1;   // a phone is not missed sooner after its turn begins

Attendant *attendant_create(const AttendantWorld *world) {
    Attendant *attendant = memory_zeroed(1, sizeof *attendant);
    attendant->world = *world;
    attendant->stand.random.state = (uint64_t)time(NULL) ^ (uint64_t)(clock_seconds() * 1e9);
    logbook_restore(world->logbook, &attendant->stand, &attendant->doodles);
    attendant->store = store_open(world->data_folder, world->rules->disk_mib);
    attendant->block_list = block_list_open(world->data_folder);
    attendant->level_asked = paths_format("%s", world->session->runner.plan.level);
    showing_watch(attendant, &world->session->runner.sources);
    attendant->pages_world = (PagesWorld){.host = world->seats->host,
                                          .stand = &attendant->stand,
                                          .store = attendant->store,
                                          .block_list = attendant->block_list,
                                          .rules = world->rules,
                                          .amendments = world->amendments,
                                          .data_folder = world->data_folder,
                                          .doodles = &attendant->doodles,
                                          .plan = &world->session->runner.plan,
                                          .has_moved_port = world->has_moved_port};
    attendant->pages = pages_create(&attendant->pages_world);
    world->session->at_stand = true;
    return attendant;
}

void attendant_destroy(Attendant *attendant) {
    if (!attendant)
        return;
    scoring_close(attendant);
    reception_answer(attendant);
    attendant->stand.revision++;
    logbook_note(attendant->world.logbook, &attendant->stand, &attendant->doodles,
                 attendant->world.seats);
    // It writes into this attendant until it is closed.
    Runner *runner = &attendant->world.session->runner;
    recorder_close(&runner->recorder, runner->sim, &(Error){""});
    free(attendant->recording.bytes);
    level_watch_stop(attendant->watch);
    pages_destroy(attendant->pages);
    block_list_close(attendant->block_list);
    store_close(attendant->store);
    stand_destroy(&attendant->stand);
    LIST_FREE(attendant->guests);
    LIST_FREE(attendant->spare_guests);
    LIST_FREE(attendant->scores);
    free(attendant);
}

bool attendant_desk_plays(const Attendant *attendant) {
    const Visitor *desk = stand_visitor(&attendant->stand, STAND_DESK);
    return desk && desk->stage == WIRE_STAGE_PLAYING;
}

void attendant_note_desk(Attendant *attendant, bool confirms) {
    Stand *stand = &attendant->stand;
    Visitor *desk = stand_arrive(stand, STAND_DESK, 0, false);
    // A last dash must not sweep the result away.
    bool has_just_finished =
        desk->stage == WIRE_STAGE_FINISHED && stand->now_s - desk->finished_s < 2;
    if (confirms && !has_just_finished)
        stand_wish(stand, desk, WIRE_WISH_READY);
    else
        stand_stir(stand, desk);
}

bool attendant_pin_matches(Attendant *attendant, const char *digits) {
    return pages_pin_matches(attendant->pages, digits, clock_seconds());
}

static RoundNews news_of(const Attendant *attendant) {
    const Session *session = attendant->world.session;
    if (attendant->show != SHOW_PLAYER || session->phase == PHASE_RESULT)
        return (RoundNews){.left_s = attendant->stand.round_s};
    return (RoundNews){.dropped = attendant->world.seats->steerer_lost &&
                                  attendant->stand.timers.phase_s > FIRST_INPUT_S,
                       .paused = session->phase == PHASE_PAUSED && !attendant->held,
                       .left_s = session_clock_s(session)};
}

void attendant_prepare(Attendant *attendant, double elapsed_s) {
    const AttendantWorld *world = &attendant->world;
    Stand *stand = &attendant->stand;
    elapsed_s = fmin(elapsed_s, LONGEST_FRAME_S);
    stand->party_from = world->rules->party_from;
    seats_look(world->seats);
    reception_listen(attendant);
    int desk = places_find(world->session, (Holder){DEVICE_KEYS, 0});
    if (attendant_desk_plays(attendant) && desk != NO_PLACE &&
        glms_vec2_norm(steering_move(&world->session->players[desk].steering)) > 0)
        attendant_note_desk(attendant, false);
    stand_advance(stand, elapsed_s, news_of(attendant));
    showing_direct(attendant, elapsed_s);
    audience_tend(attendant, elapsed_s);
    PhoneId steerers[SIM_MAX_BALLS] = {0};
    for (int place = 0; place < SIM_MAX_BALLS; place++)
        steerers[place] = stand_player(stand, place) ? stand->party[place] : 0;
    seats_steer(world->seats, world->session, steerers, elapsed_s);

    VisitorId called = stand->phase == STAND_CALL ? stand->current : 0;
    if (called && called != attendant->last_called)
        audio_cue(world->audio, CUE_CALL);
    attendant->last_called = called;
}

void attendant_conclude(Attendant *attendant, int key_digits) {
    const AttendantWorld *world = &attendant->world;
    store_tend(attendant->store);
    if (attendant->stand.phase == STAND_ROUND)
        scoring_watch(attendant);
    logbook_note(world->logbook, &attendant->stand, &attendant->doodles, world->seats);
    reception_answer(attendant);
    billboard_update(attendant, key_digits);
    screens_follow_stand(world->screens, &attendant->marquee);
    pages_serve(attendant->pages, &(PagesMoment){.now_s = clock_seconds(),
                                                 .phones = world->seats->phones,
                                                 .phone_count = world->seats->phone_count,
                                                 .level = world->session->runner.level,
                                                 .board = &attendant->board,
                                                 .restarts = world->restarts,
                                                 .warning = attendant_warning(attendant)});
    world->session->quit |= pages_told_to_quit(attendant->pages);
}
