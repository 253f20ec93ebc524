#include "session.h"

#include "base/clock.h"
#include "base/file.h"
#include "base/log.h"
#include "base/paths.h"
#include "json/writer.h"

#include <math.h>

static const struct {
    double repeat_s;      // an unchanged input is sent this often
    double window_turn_s; // how long a key press can wait to be noticed
    double settle_s;      // for the last frame and its notice to meet
} TUNING = {0.05, 0.004, 0.25};

static const char *const CONNECTION_NEWS[CLIENT_FAILED + 1] = {
    [CLIENT_JOINING] = "Joining...", [CLIENT_RETURNING] = "Reconnecting..."};

static double *sent_time(Session *session, uint32_t sequence) {
    return &session->sent_s[sequence % SESSION_TIMED_INPUTS];
}

static void send_input(Session *session) {
    double now_s = clock_seconds();
    uint32_t sequence = client_send_input(session->client);
    if (!sequence)
        return;
    session->newest_sent = sequence;
    *sent_time(session, sequence) = now_s;
    if (sequence - session->newest_shown > SESSION_TIMED_INPUTS)
        session->newest_shown = sequence - SESSION_TIMED_INPUTS;
}

// Returns when there is next something to send.
static double send_due_input(Session *session, bool changed, double now_s) {
    WireInput *input = client_input(session->client);
    if (!session->joined_s)
        session->joined_s = now_s;
    double step_due_s = INFINITY;
    // Each step is sent by itself, so that a short stroke is not hidden by the next.
    while (session->script &&
           (step_due_s = session->joined_s + script_next_s(session->script)) <= now_s) {
        script_apply_next(session->script, input);
        send_input(session);
    }
    if (session->window && !session->script)
        changed |= controls_read_tilt(&session->window->controls, input);
    if (changed || now_s >= *sent_time(session, session->newest_sent) + TUNING.repeat_s)
        send_input(session);
    return fmin(step_due_s, *sent_time(session, session->newest_sent) + TUNING.repeat_s);
}

static int take_frame(Session *session, const WireFrame *frame, Error *error) {
    if (!picture_decode(&session->picture, frame->png, frame->png_size)) {
        error_set(error, "frame %u is not a valid PNG: update the game and the remote",
                  frame->number);
        return EXIT_CHECK_FAILED;
    }
    double now_s = clock_seconds();
    while (session->newest_shown < frame->input_sequence &&
           session->newest_shown < session->newest_sent)
        histogram_add(&session->input_to_frame_ms,
                      1000 * (now_s - *sent_time(session, ++session->newest_shown)));
    if (session->window)
        window_set_picture(session->window, &session->picture);
    if (!session->frames_folder)
        return EXIT_SUCCESS;
    Path path = paths_format("%s/%07u.png", session->frames_folder,
                             client_counts(session->client).frames - 1);
    return file_write(path.text, frame->png, frame->png_size, error) ? EXIT_SUCCESS
                                                                     : EXIT_BAD_INPUT;
}

static int receive(Session *session, double wait_s, bool wants_more, Error *error) {
    WireMessage message;
    if (!client_next(session->client, fmax(0, wait_s), &message))
        return EXIT_SUCCESS;
    if (message.type == WIRE_FRAME) {
        int status = take_frame(session, &message.frame, error);
        if (wants_more)
            client_acknowledge(session->client, message.frame.number);
        return status;
    }
    if (message.type == WIRE_STATUS)
        session->status = message.status;
    else if (session->window)
        controls_rumble(&session->window->controls, message.event);
    return EXIT_SUCCESS;
}

// Returns whether the input changed.
static bool tend_window(Session *session) {
    Window *window = session->window;
    bool changed = window_handle_events(window, client_input(session->client));
    if (window->resized)
        client_set_view(session->client, window_view(window, session->largest_view));
    if (window->stale)
        window_draw(window, &session->status, CONNECTION_NEWS[client_state(session->client)]);
    window->resized = window->stale = false;
    return changed;
}

static int take_turn(Session *session, double end_s, Error *error) {
    ClientState state = client_state(session->client);
    bool changed = session->window && tend_window(session);
    double now_s = clock_seconds();
    double due_s = fmin(end_s, now_s + (session->window ? TUNING.window_turn_s : TUNING.repeat_s));
    if (state == CLIENT_JOINED)
        due_s = fmin(due_s, send_due_input(session, changed, now_s));
    int status = receive(session, due_s - now_s, true, error);
    if (session->window && client_state(session->client) != state)
        session->window->stale = true;
    return status;
}

// A frame and its notice travel apart, so stopping at any instant could count one without the
// other.
static int settle(Session *session, Error *error) {
    int status = EXIT_SUCCESS;
    double end_s = clock_seconds() + TUNING.settle_s;
    while (!status && client_state(session->client) == CLIENT_JOINED && clock_seconds() < end_s &&
           client_counts(session->client).frames != client_counts(session->client).notices)
        status = receive(session, end_s - clock_seconds(), false, error);
    return status;
}

static bool was_stopped(const Session *session) {
    return *session->interrupted || (session->window && session->window->closed);
}

int session_run(Session *session, const char *host, int port, const char *code, Error *error) {
    View view = session->largest_view;
    ClientConfig config = {host, port, code,
                           .view = session->window ? window_view(session->window, view) : view};
    session->client = client_open(&config, error);
    if (!session->client)
        return EXIT_CHECK_FAILED;
    double end_s = clock_seconds() + session->seconds;
    int status = EXIT_SUCCESS;
    while (!status && !was_stopped(session)) {
        ClientState state = client_state(session->client);
        if (state == CLIENT_FAILED) {
            *error = *client_failure(session->client);
            return EXIT_CHECK_FAILED;
        }
        if (state == CLIENT_GAME_CLOSED) {
            log_line("the game has closed");
            return EXIT_SUCCESS;
        }
        // Joining has its own short limit, and its outcome is worth waiting for.
        bool timed = state != CLIENT_JOINING;
        if (timed && clock_seconds() >= end_s)
            break;
        status = take_turn(session, timed ? end_s : INFINITY, error);
    }
    if (!status && !was_stopped(session) && client_state(session->client) == CLIENT_RETURNING) {
        error_set(error, "lost the game: check that it is still running, and the network");
        return EXIT_CHECK_FAILED;
    }
    return status ? status : settle(session, error);
}

void session_write_report(const Session *session, FILE *file) {
    ClientCounts counts = session->client ? client_counts(session->client) : (ClientCounts){0};
    JsonWriter writer = {.file = file};
    writer_begin_object(&writer, NULL);
    writer_integer(&writer, "frames", counts.frames);
    writer_integer(&writer, "notices", counts.notices);
    writer_integer(&writer, "bytes", (int64_t)counts.png_bytes);
    writer_percentiles(&writer, "input_to_frame_ms", &session->input_to_frame_ms);
    writer_end_object(&writer);
}

void session_destroy(Session *session) {
    if (session->client)
        client_leave(session->client);
    client_close(session->client);
    picture_destroy(&session->picture);
}
