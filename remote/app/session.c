#include "session.h"

#include "core/file.h"
#include "core/json/writer.h"
#include "core/log.h"
#include "platform/clock.h"
#include "platform/paths.h"

#include <math.h>

static const struct {
    int window_turn_ms; // how long a key press can wait to be noticed
    int headless_turn_ms;
    int events_a_turn; // so that a fast stream cannot keep input waiting
    double settle_s;   // for the last frame and its notice to meet
} TUNING = {.window_turn_ms = 4, .headless_turn_ms = 10, .events_a_turn = 4, .settle_s = 0.25};

static double *sent_time(RemoteSession *session, uint32_t sequence) {
    return &session->sent_s[sequence % SESSION_TIMED_INPUTS];
}

static void send_input(RemoteSession *session) {
    double now_s = clock_seconds();
    if (!visit_may_send_input(&session->visit, session->client, now_s - session->joined_s))
        return;
    uint32_t sequence = korokoro_send_input(session->client);
    if (!sequence)
        return;
    session->newest_sent = sequence;
    *sent_time(session, sequence) = now_s;
    if (sequence - session->newest_shown > SESSION_TIMED_INPUTS)
        session->newest_shown = sequence - SESSION_TIMED_INPUTS;
}

static void send_due_input(RemoteSession *session) {
    // A script cannot know when its turn will come, so its clock stands still in a queue.
    double now_s = clock_seconds();
    if (visit_is_queued(korokoro_ticket(session->client)))
        session->queued_s += now_s - fmax(session->turn_s, session->joined_s);
    session->turn_s = now_s;
    // Each step is sent by itself, so that a short stroke is not hidden by the next.
    while (session->script &&
           session->joined_s + session->queued_s + script_next_s(session->script) <= now_s) {
        script_apply_next(session->script, session->client);
        send_input(session);
    }
    if (session->window && !session->script)
        controls_read(&session->window->controls, session->client);
    send_input(session);
}

static int take_frame(RemoteSession *session, const KorokoroFrame *frame, Error *error) {
    uint32_t index = korokoro_counts(session->client)->frames - 1;
    if (!frame->rgba) {
        error_set(error, "frame %u is not a valid PNG: update the game and the remote", index);
        return EXIT_CHECK_FAILED;
    }
    double now_s = clock_seconds();
    while (session->newest_shown < frame->input_sequence &&
           session->newest_shown < session->newest_sent)
        histogram_add(&session->input_to_frame_ms,
                      1000 * (now_s - *sent_time(session, ++session->newest_shown)));
    if (!session->frames_folder)
        return EXIT_SUCCESS;
    Path path = paths_format("%s/%07u.png", session->frames_folder, index);
    return file_write(path.text, frame->png, frame->png_size, error) ? EXIT_SUCCESS
                                                                     : EXIT_BAD_INPUT;
}

static int take_state(RemoteSession *session, Error *error) {
    KorokoroState state = korokoro_state(session->client);
    if (state == KOROKORO_STATE_FAILED) {
        error_set(error, "%s", korokoro_state_text(session->client));
        return EXIT_CHECK_FAILED;
    }
    if (state != KOROKORO_STATE_JOINED)
        log_line("%s", korokoro_state_text(session->client));
    else if (session->joined_s)
        log_line("back in the game");
    else
        session->joined_s = clock_seconds();
    return EXIT_SUCCESS;
}

static int receive(RemoteSession *session, int wait_ms, Error *error) {
    int status = EXIT_SUCCESS;
    for (int i = 0; !status && i < TUNING.events_a_turn; i++) {
        const KorokoroEvent *event = korokoro_poll(session->client, i ? 0 : wait_ms);
        if (!event)
            break;
        if (event->frame)
            status = take_frame(session, event->frame, error);
        else if (event->state_changed)
            status = take_state(session, error);
        else if (!visit_hear(&session->visit, session->client, event, error))
            status = EXIT_BAD_INPUT;
        if (!status && session->window)
            window_show(session->window, event, &session->visit, session->client);
    }
    return status;
}

static void ask_for_pictures(RemoteSession *session) {
    RemoteScreen view = session->largest_view;
    if (session->window)
        view = window_view(session->window, view);
    korokoro_set_view(session->client, view.width, view.height, view.frames_per_s);
}

void session_join(RemoteSession *session, const char *host, int port, const char *code) {
    session->client =
        korokoro_resume(host, port, code, i18n_tag(label_language()), session->visit.seat.token);
    ask_for_pictures(session);
}

int session_take_turn(RemoteSession *session, Error *error) {
    RemoteWindow *window = session->window;
    if (window)
        window_handle_events(window, &session->visit, session->client);
    visit_tend(&session->visit, session->client);
    if (session->joined_s)
        send_due_input(session);
    if (!window)
        return receive(session, TUNING.headless_turn_ms, error);
    if (window->resized)
        ask_for_pictures(session);
    window->resized = false;
    window_draw(window);
    return receive(session, TUNING.window_turn_ms, error);
}

// A frame and its notice travel apart, so stopping at any instant could count one without the
// other.
static int settle(RemoteSession *session, Error *error) {
    int status = EXIT_SUCCESS;
    double end_s = clock_seconds() + TUNING.settle_s;
    korokoro_set_view(session->client, 0, 0, 0);
    while (!status && korokoro_state(session->client) == KOROKORO_STATE_JOINED &&
           clock_seconds() < end_s &&
           korokoro_counts(session->client)->frames != korokoro_counts(session->client)->notices)
        status = receive(session, 1, error);
    return status;
}

static bool was_stopped(const RemoteSession *session) {
    return *session->interrupted || (session->window && session->window->closed);
}

static int judge_the_end(RemoteSession *session, Error *error) {
    KorokoroState state = korokoro_state(session->client);
    if (state == KOROKORO_STATE_FAILED)
        return take_state(session, error);
    if (state == KOROKORO_STATE_LOST)
        error_set(error, "the game did not come back: check that it is running, and the network");
    else if (state == KOROKORO_STATE_NO_PICTURES && !korokoro_counts(session->client)->frames)
        error_set(error, "no picture came: let TCP through the game's firewall, as well as UDP");
    else
        return EXIT_SUCCESS;
    return EXIT_CHECK_FAILED;
}

int session_run(RemoteSession *session, const char *host, int port, const char *code,
                Error *error) {
    double end_s = clock_seconds() + session->seconds;
    session_join(session, host, port, code);
    int status = EXIT_SUCCESS;
    // Joining has its own short limit, and its outcome is worth waiting for.
    while (!status && !was_stopped(session) &&
           (clock_seconds() < end_s || korokoro_state(session->client) == KOROKORO_STATE_JOINING))
        status = session_take_turn(session, error);
    if (!status && !was_stopped(session))
        status = judge_the_end(session, error);
    return status ? status : settle(session, error);
}

void session_write_report(const RemoteSession *session, FILE *file) {
    const KorokoroCounts *counts = korokoro_counts(session->client);
    JsonWriter writer = {.file = file};
    writer_begin_object(&writer, NULL);
    writer_integer(&writer, "frames", counts->frames);
    writer_integer(&writer, "notices", counts->notices);
    writer_integer(&writer, "bytes", (int64_t)counts->png_bytes);
    writer_percentiles(&writer, "input_to_frame_ms", &session->input_to_frame_ms);
    if (korokoro_ticket(session->client))
        visit_write_ticket(&writer, korokoro_ticket(session->client));
    writer_end_object(&writer);
}

void session_destroy(RemoteSession *session) {
    if (session->visit.seat.has_seat)
        korokoro_suspend(session->client);
    else
        korokoro_close(session->client);
    session->client = NULL;
    visit_destroy(&session->visit);
}
