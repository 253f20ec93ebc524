#include "mock.h"

#include "platform/clock.h"
#include "platform/process.h"

// Behind the relay. Below the range that outgoing connections use.
enum { FIRST_HIDDEN_PORT = 30000, HIDDEN_PLACES = 900, PORTS_PER_HOST = 3, HIDDEN_TRIES = 20 };

static Forced applied_states(Mock *mock) {
    lock_take(&mock->lock);
    Forced forced = mock->applied;
    lock_release(&mock->lock);
    return forced;
}

static bool intercept(void *context, const TappedBytes *incoming, WireBytes *answer) {
    Mock *mock = context;
    lock_take(&mock->lock);
    // Here, so that no message of the returning client's meets the drop.
    if (mock->witness.dropped && mock->witness.welcomes > mock->witness.welcomes_when_dropped)
        mock->applied.dropping = false;
    bool intercepted = forced_intercept(&mock->applied, incoming, answer);
    lock_release(&mock->lock);
    return intercepted;
}

static bool rewrite(void *context, const TappedBytes *outgoing, WireBytes *replacement) {
    Forced forced = applied_states(context);
    return forced_rewrite(&forced, outgoing, replacement);
}

static void hear(void *context, const TappedBytes *overheard) {
    Mock *mock = context;
    lock_take(&mock->lock);
    double now_s = clock_seconds();
    transcript_hear(&mock->transcript, overheard, now_s);
    witness_hear(&mock->witness, overheard, now_s);
    lock_release(&mock->lock);
}

static bool start_behind_relay(Mock *mock, ServerConfig config, Error *error, int *exit_status) {
    *exit_status = EXIT_CHECK_FAILED;
    for (int i = 0; i < HIDDEN_TRIES && !mock->server && *exit_status == EXIT_CHECK_FAILED; i++) {
        config.hidden_port =
            FIRST_HIDDEN_PORT + (process_own_id() + i) % HIDDEN_PLACES * PORTS_PER_HOST;
        if (abs(config.hidden_port - config.port) >= PORTS_PER_HOST)
            mock->server = server_start(&config, error, exit_status);
    }
    if (!mock->server)
        return false;
    *exit_status = EXIT_CHECK_FAILED;
    const RelayConfig relay = {.address = config.bind_address ? config.bind_address : "0.0.0.0",
                               .port = config.port,
                               .target_port = config.hidden_port,
                               .faults = mock->faults};
    mock->relay = relay_start(&relay, error);
    return mock->relay != NULL;
}

bool mock_start(Mock *mock, ServerConfig config, Error *error, int *exit_status) {
    mock->transcript.start_s = clock_seconds();
    config.tap = (Tap){hear, mock};
    config.fault_injector = (FaultInjector){intercept, rewrite, mock};
    if (mock->wants_relay)
        return start_behind_relay(mock, config, error, exit_status);
    mock->server = server_start(&config, error, exit_status);
    return mock->server != NULL;
}

void mock_stop(Mock *mock) {
    static const double FAREWELL_S = 0.1;
    server_stop(mock->server);
    if (mock->relay) // the goodbyes are still on their way through it
        clock_sleep(FAREWELL_S + mock->faults.delay_s + mock->faults.jitter_s);
    relay_stop(mock->relay);
    queue_destroy(&mock->stand.queue);
    lock_destroy(&mock->lock);
}

void mock_apply(Mock *mock) {
    lock_take(&mock->lock);
    mock->applied = mock->forced;
    if (mock->forced.dropping && !mock->witness.dropped) {
        mock->witness.dropped = true;
        mock->witness.welcomes_when_dropped = mock->witness.welcomes;
    }
    lock_release(&mock->lock);
    if (mock->relay)
        relay_set_faults(mock->relay, mock->faults);
}

void mock_send_event(Mock *mock, WireEvent event) {
    for (int i = 0; i < mock->phone_count; i++)
        server_send_event(mock->server, mock->phones[i].id, event);
}

Witness mock_witness(Mock *mock) {
    lock_take(&mock->lock);
    Witness witness = mock->witness;
    lock_release(&mock->lock);
    return witness;
}
