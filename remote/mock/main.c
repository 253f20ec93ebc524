// korokoro-mock: a stand-in game, for working on a client without the real one.
#include "base/clock.h"
#include "base/memory.h"
#include "base/options.h"
#include "base/paths.h"
#include "card.h"
#include "round.h"
#include "json/writer.h"

#include <math.h>
#include <signal.h>

enum { CARD_WIDTH = 1280, CARD_HEIGHT = 720, TICKS_PER_S = 60 };

static volatile sig_atomic_t stop_signal;

static void note_signal(int signal_number) {
    stop_signal = signal_number;
}

static void log_input(const HostPhone *phone) {
    const WireInput *input = &phone->input;
    JsonWriter writer = {.file = stdout};
    writer_begin_object(&writer, NULL);
    writer_integer(&writer, "phone", phone->id);
    writer_integer(&writer, "sequence", input->sequence);
    if (input->has_accel)
        writer_numbers(&writer, "accel", input->accel, 3);
    if (input->has_stick)
        writer_numbers(&writer, "stick", input->stick, 2);
    writer_boolean(&writer, "touching", input->touching);
    writer_integer(&writer, "stroke", input->stroke);
    writer_numbers(&writer, "touch_start", input->touch_start, 2);
    writer_numbers(&writer, "touch", input->touch, 2);
    writer_begin_list(&writer, "presses");
    for (int i = 0; i < WIRE_BUTTON_COUNT; i++)
        writer_integer(&writer, NULL, input->presses[i]);
    writer_end_list(&writer);
    writer_end_object(&writer);
    fflush(stdout);
}

// `logged` is the last snapshot. A phone whose place in it moves is logged once more.
static void log_new_inputs(const HostPhone *phones, int count, HostPhone *logged) {
    for (int i = 0; i < count; i++) {
        if (phones[i].id != logged[i].id || phones[i].input.sequence != logged[i].input.sequence)
            log_input(&phones[i]);
        logged[i] = phones[i];
    }
}

static void serve(Host *host, Round *round, double seconds, bool logs) {
    HostPhone phones[HOST_MAX_PHONES], logged[HOST_MAX_PHONES] = {{0}};
    double start_s = clock_seconds(), previous_s = start_s;
    for (double now_s = start_s; !stop_signal && now_s - start_s < seconds;
         now_s = clock_seconds()) {
        int count = host_phones(host, phones);
        if (logs)
            log_new_inputs(phones, count, logged);
        WireInput input = round_update(round, host, phones, count, now_s - previous_s);
        previous_s = now_s;

        bool wanted = false;
        for (int i = 0; i < count; i++)
            wanted |= phones[i].wants_picture;
        if (wanted) {
            card_draw(host_begin_picture(host, CARD_WIDTH, CARD_HEIGHT), &input, round->status.move,
                      now_s - start_s);
            host_submit_picture(host, phones, count);
        }
        clock_sleep(now_s + 1.0 / TICKS_PER_S - clock_seconds());
    }
}

int main(int argc, char **argv) {
    Path page_folder = paths_shared("web"), data_folder = paths_user_data();
    HostConfig config = {.port = HOST_DEFAULT_PORT,
                         .page_folder = page_folder.text,
                         .data_folder = data_folder.text};
    Round round = {.limit_s = 45};
    double seconds = INFINITY;
    bool logs = false;
    const Option options[] = {
        {"bind", "ADDR", "listen here (default: every interface)", .text = &config.bind_address},
        {"port", "N", "N for the native remote, N+1 HTTP, N+2 HTTPS (default 47470)",
         .integer = &config.port, .min = 1, .max = 65533},
        {"code", "CODE", "the join code (default: random)", .text = &config.code},
        {"data-dir", "DIR", "where the certificate is kept", .text = &config.data_folder},
        {"seconds", "N", "quit after N seconds", .number = &seconds, .max = 1e7},
        {"round-seconds", "N", "the pretend round's time limit (default 45)",
         .number = &round.limit_s, .min = 0.1, .max = 1e6},
        {"log", NULL, "print each phone's input as JSON lines", .flag = &logs},
    };
    options_parse(&(Program){.name = "korokoro-mock",
                             .usage = "[OPTIONS]",
                             .summary = "A stand-in game: streams a test card that shows the input "
                                        "it gets, and plays a pretend round.",
                             .options = options,
                             .option_count = COUNT_OF(options)},
                  argc, argv);
    signal(SIGINT, note_signal);
    signal(SIGTERM, note_signal);

    Error error;
    int exit_status;
    Host *host = host_start(&config, &error, &exit_status);
    if (!host)
        return error_report(&error, exit_status);
    printf("Join: %s\n", host_join_url(host));
    fflush(stdout);
    serve(host, &round, seconds, logs);
    host_stop(host);
    return EXIT_SUCCESS;
}
