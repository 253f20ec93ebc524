// korokoro-mock: a stand-in game, for working on a client without the real one.
#include "card.h"
#include "check.h"
#include "console.h"
#include "core/file.h"
#include "core/json/writer.h"
#include "core/memory.h"
#include "core/options.h"
#include "photo.h"
#include "platform/clock.h"
#include "platform/paths.h"
#include "platform/signals.h"

#include <math.h>
#include <string.h>

enum { TICKS_PER_S = 60 };

typedef struct {
    Mock mock;
    MockRound round;
    Console console;
    Check check;
    bool checks_client, logs_input;
    double seconds, disconnect_every_s;
} App;

static atomic_bool interrupted;

static void log_input(const ServerPhone *phone) {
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
static void log_new_inputs(const ServerPhone *phones, int count, ServerPhone *logged) {
    for (int i = 0; i < count; i++) {
        if (phones[i].id != logged[i].id || phones[i].input.sequence != logged[i].input.sequence)
            log_input(&phones[i]);
        logged[i] = phones[i];
    }
}

// Also fits the status to the ticket, so that a held stage is a whole one.
static void send_ticket(App *app, const ServerPhone *phone, WireStatus *status) {
    Mock *mock = &app->mock;
    WireTicket ticket = stand_ticket(&mock->stand, phone->id);
    bool has_round = ticket.stage == WIRE_STAGE_PLAYING;
    forced_change_ticket(&mock->forced, &ticket);
    const Queue *queue = &mock->stand.queue;
    ServerCare care = visit_care(queue, queue_visitor(queue, phone->id));
    if (mock->forced.has_stage)
        care.watches = ticket.stage != WIRE_STAGE_CALLED && ticket.stage != WIRE_STAGE_PLAYING &&
                       ticket.stage != WIRE_STAGE_FINISHED;
    status->steering = !care.watches && ticket.stage != WIRE_STAGE_CALLED;
    status->menu = (WireMenu){0};
    if (ticket.stage == WIRE_STAGE_PLAYING && !has_round)
        *status = (WireStatus){.phase = WIRE_PHASE_PLAYING,
                               .steering = true,
                               .counts_down = true,
                               .seconds = (float)app->round.limit_s,
                               .diameter_m = 0.25f};
    server_set_ticket(mock->server, phone->id, &ticket);
    server_set_care(mock->server, phone->id, care);
}

static void play(App *app, double time_s, double step_s) {
    Mock *mock = &app->mock;
    WireInput input = mock->is_stand ? stand_update(&mock->stand, &app->round, mock->server,
                                                    mock->phones, mock->phone_count, step_s)
                                     : round_update(&app->round, mock->server, mock->phones,
                                                    mock->phone_count, step_s);
    bool wanted = false;
    for (int i = 0; i < mock->phone_count; i++) {
        WireStatus status = round_status(&app->round, &mock->phones[i]);
        if (mock->is_stand)
            send_ticket(app, &mock->phones[i], &status);
        forced_change_status(&mock->forced, &status);
        server_set_status(mock->server, mock->phones[i].id, &status);
        wanted |= mock->phones[i].wants_picture;
    }
    if (wanted) {
        WireStatus status = app->round.status;
        forced_change_status(&mock->forced, &status);
        card_draw(server_begin_picture(mock->server, CARD_WIDTH, CARD_HEIGHT), &input, &status,
                  time_s);
        server_submit_picture(mock->server, mock->phones, mock->phone_count);
    }
}

static void serve(App *app) {
    Mock *mock = &app->mock;
    ServerPhone logged[SERVER_MAX_PHONES] = {{0}};
    double start_s = clock_seconds(), previous_s = start_s, disconnected_s = start_s;
    for (double now_s = start_s;
         !interrupted && !mock->quitting && !app->check.over && now_s - start_s < app->seconds;
         now_s = clock_seconds()) {
        mock->phone_count = server_phones(mock->server, mock->phones);
        if (app->logs_input)
            log_new_inputs(mock->phones, mock->phone_count, logged);
        if (app->checks_client) {
            check_update(&app->check, mock, now_s);
        } else {
            console_follow_list(&app->console, mock, now_s);
            console_follow_typing(&app->console, mock);
        }
        if (now_s - disconnected_s > app->disconnect_every_s) {
            relay_cut_tcp(mock->relay, 0);
            disconnected_s = now_s;
        }
        if (mock->faults.tcp_silent && now_s > mock->silent_until_s) {
            mock->faults.udp_silent = mock->faults.tcp_silent = false;
            mock_apply(mock);
        }
        // After the commands, so that a phone which was waiting for it meets what they forced.
        server_announce(mock->server);
        play(app, now_s - start_s, now_s - previous_s);
        photo_serve(mock->server);
        previous_s = now_s;
        clock_sleep(now_s + 1.0 / TICKS_PER_S - clock_seconds());
    }
}

static void read_options(App *app, ServerConfig *config, int argc, char **argv) {
    Mock *mock = &app->mock;
    double delay_ms = 0, jitter_ms = 0, loss_percent = 0, bandwidth_kbit = 0;
    const char *detail = NULL, *page_folder = NULL, *logo = NULL;
    bool lists_commands = false;
    OptionList forced = {0};
    const Option options[] = {
        {"bind", "ADDR", "listen here (default: every interface)", .text = &config->bind_address},
        {"port", "N", "N for the native remote, N+1 HTTP, N+2 HTTPS (default 47470)",
         .integer = &config->port, .min = 1, .max = 65533},
        {"code", "CODE", "the join code (default: random)", .text = &config->code},
        {"data-dir", "DIR", "where the certificate is kept", .text = &config->data_folder},
        {"seconds", "N", "quit after N seconds", .number = &app->seconds, .max = 1e7},
        {"round-seconds", "N", "the pretend round's time limit (default 45)",
         .number = &app->round.limit_s, .min = 0.1, .max = 1e6},
        {"stand", NULL, "be a demo stand, with a queue, names and results",
         .flag = &mock->is_stand},
        {"page", "DIR", "serve the page from this folder", .text = &page_folder},
        {"logo", "FILE", "serve this PNG as /logo.png", .text = &logo},
        {"log", NULL, "print each phone's input as JSON lines", .flag = &app->logs_input},
        {"log-messages", "DETAIL", "describe messages on standard error: brief or all",
         .text = &detail},
        {"force", "COMMAND", "run a command; give it again for more. They can also be typed",
         .list = &forced},
        {"commands", NULL, "list the commands", .flag = &lists_commands},
        {"delay-ms", "N", "delay everything, each way", .number = &delay_ms, .max = 1e4},
        {"jitter-ms", "N", "up to this much more, at random", .number = &jitter_ms, .max = 1e4},
        {"loss-percent", "N", "lose packets", .number = &loss_percent, .max = 100},
        {"bandwidth-kbit", "N", "cap each way at N kbit/s", .number = &bandwidth_kbit, .min = 1,
         .max = 1e7},
        {"disconnect-every", "N", "reset every TCP connection each N seconds",
         .number = &app->disconnect_every_s, .min = 0.1, .max = 1e7},
        {"relay", NULL, "start with no fault, but let them be typed", .flag = &mock->wants_relay},
        {"check-client", NULL, "test the next client to join; exit 0 if it passes",
         .flag = &app->checks_client},
        {"patience", "N", "seconds that the check waits for each step (default 20)",
         .number = &app->check.patience_s, .min = 2, .max = 1e6},
    };
    const Program program = {.name = "korokoro-mock",
                             .usage = "[OPTIONS]",
                             .summary = "A stand-in game: streams a test card that shows the input "
                                        "it gets, and plays a pretend round.",
                             .options = options,
                             .option_count = COUNT_OF(options)};
    options_parse(&program, argc, argv);
    if (lists_commands) {
        commands_print(stdout);
        exit(EXIT_SUCCESS);
    }
    if (detail && strcmp(detail, "brief") != 0 && strcmp(detail, "all") != 0)
        options_refuse(&program, "--log-messages takes brief or all, not \"%s\"", detail);
    if (detail)
        mock->transcript.detail = detail[0] == 'a' ? TRANSCRIPT_ALL : TRANSCRIPT_BRIEF;
    if (page_folder && !file_is_regular(paths_format("%s/index.html", page_folder).text))
        options_refuse(&program, "--page takes a folder with an index.html, not \"%s\"",
                       page_folder);
    if (page_folder)
        config->page_folder = page_folder;
    if (app->checks_client && (forced.count || isfinite(app->disconnect_every_s)))
        options_refuse(&program, "--check-client forces its own states and disconnects: leave out "
                                 "--force and --disconnect-every");
    if (app->checks_client)
        mock->stand.crowd = 0;
    if (mock->is_stand) {
        config->seat_count = SERVER_MAX_PHONES;
        config->routes = PHOTO_ROUTES;
    }
    Error error;
    if (logo && !photo_read_logo(logo, &config->logo_png, &error))
        options_refuse(&program, "--logo: %s", error.text);
    if (!console_read_list(&app->console, &forced, mock, &error))
        options_refuse(&program, "--force: %s", error.text);
    mock->faults = (RelayFaults){.delay_s = delay_ms / 1000,
                                 .jitter_s = jitter_ms / 1000,
                                 .loss = loss_percent / 100,
                                 .bits_per_s = bandwidth_kbit * 1000};
    mock->wants_relay |= delay_ms + jitter_ms + loss_percent + bandwidth_kbit > 0 ||
                         isfinite(app->disconnect_every_s);
}

int main(int argc, char **argv) {
    Path page_folder = paths_shared("mock-web"), data_folder = paths_user_data();
    ServerConfig config = {.page_folder = page_folder.text, .data_folder = data_folder.text};
    App app = {.mock.stand.crowd = 2,
               .round.limit_s = 45,
               .check.patience_s = 20,
               .seconds = INFINITY,
               .disconnect_every_s = INFINITY};
    read_options(&app, &config, argc, argv);
    config.may_move_port = !config.port && !app.mock.wants_relay;
    config.port = config.port ? config.port : SERVER_DEFAULT_PORT;
    signals_catch_quit(&interrupted);
    signals_quit_with_terminal();
    Error error;
    int exit_status;
    if (!mock_start(&app.mock, config, &error, &exit_status)) {
        mock_stop(&app.mock);
        LIST_FREE(config.logo_png);
        return error_report(&error, exit_status);
    }
    serve(&app);
    exit_status = app.checks_client ? check_finish(&app.check, &app.mock) : EXIT_SUCCESS;
    mock_stop(&app.mock);
    LIST_FREE(config.logo_png);
    return exit_status;
}
