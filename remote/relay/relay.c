#include "relay/relay.h"

#include "platform/clock.h"
#include "platform/interfaces.h"
#include "platform/sockets.h"
#include "platform/threads.h"
#include "relay/datagrams.h"
#include "relay/streams.h"

#include <errno.h>
#include <math.h>
#include <string.h>

enum { FREE_PORT_TRIES = 50, LONGEST_WAIT_S = 60 };

struct Relay {
    int port;
    Waker waker;
    Thread thread;
    Lock lock; // the thread holds it except while it waits
    bool stopping;
    NetworkPath path;
    Datagrams datagrams;
    Streams streams;
};

static void run(void *argument) {
    Relay *relay = argument;
    Wait wait = {0};
    lock_take(&relay->lock);
    while (!relay->stopping) {
        wait.watched.count = 0;
        wait.until_s = clock_seconds() + LONGEST_WAIT_S;
        wait_for_socket(&wait, relay->waker.socket, SOCKET_READABLE);
        // Streams first, so that a datagram overtakes them only where a fault says so.
        streams_turn(&relay->streams, &relay->path, &wait);
        datagrams_turn(&relay->datagrams, &relay->path, &wait);
        lock_release(&relay->lock);

        // A wait counts whole milliseconds, so the last part of one is slept.
        double wait_s = fmax(0, wait.until_s - clock_seconds());
        if (wait_s < 0.001)
            clock_sleep(wait_s);
        else
            sockets_wait(wait.watched.items, wait.watched.count, (int)(wait_s * 1000));
        waker_clear(&relay->waker);
        lock_take(&relay->lock);
    }
    lock_release(&relay->lock);
    LIST_FREE(wait.watched);
}

static void unlock_and_wake(Relay *relay) {
    lock_release(&relay->lock);
    waker_wake(&relay->waker);
}

static void close_sockets(Relay *relay) {
    streams_destroy(&relay->streams);
    datagrams_destroy(&relay->datagrams);
}

// Returns 0, or the cause as an errno.
static int open_sockets(Relay *relay, const RelayConfig *config, uint32_t address) {
    relay->datagrams = (Datagrams){.listener = -1, .target_port = config->target_port};
    Streams *streams = &relay->streams;
    *streams = (Streams){.target_port = config->target_port};
    relay->port = config->port;
    int wanted = config->tcp_only ? 1 : STREAMS_MAX_PORTS;
    for (int i = 0; i < wanted; i++) {
        if (relay->port + i > UINT16_MAX)
            return EINVAL;
        int listener = sockets_listen(SOCKET_TCP, address, relay->port + i);
        if (listener < 0)
            return errno;
        streams->listeners[streams->listener_count++] = listener;
        relay->port = socket_local_end(streams->listeners[0]).port;
    }
    if (config->tcp_only)
        return 0;
    relay->datagrams.listener = sockets_listen(SOCKET_UDP, address, relay->port);
    return relay->datagrams.listener < 0 ? errno : 0;
}

static bool listen_as_asked(Relay *relay, const RelayConfig *config, Error *error) {
    const char *name = config->address ? config->address : "127.0.0.1";
    uint32_t address;
    if (!ip_from_text(name, &address))
        return error_set(error, "\"%s\" is no IPv4 address: give one such as 127.0.0.1", name);
    int cause = 0;
    for (int tries = config->port ? 1 : FREE_PORT_TRIES; tries > 0; tries--) {
        cause = open_sockets(relay, config, address);
        if (!cause)
            return true;
        close_sockets(relay);
    }
    if (cause == EADDRINUSE)
        return error_set(error,
                         "port %d or one of the next two is in use: stop the other program, or "
                         "pass --port",
                         relay->port);
    return error_set(error, "cannot listen on %s:%d (%s): pass another --bind or --port", name,
                     relay->port, strerror(cause));
}

static void destroy(Relay *relay) {
    close_sockets(relay);
    waker_close(&relay->waker);
    lock_destroy(&relay->lock);
    free(relay);
}

Relay *relay_start(const RelayConfig *config, Error *error) {
    Relay *relay = memory_zeroed(1, sizeof *relay);
    if (!listen_as_asked(relay, config, error)) {
        free(relay);
        return NULL;
    }
    relay->path = (NetworkPath){.faults = config->faults, .random = {config->seed}};

    if (waker_open(&relay->waker) && thread_start(&relay->thread, run, relay))
        return relay;
    destroy(relay);
    error_set(error, "cannot start the relay's thread: close other programs");
    return NULL;
}

void relay_stop(Relay *relay) {
    if (!relay)
        return;
    lock_take(&relay->lock);
    relay->stopping = true;
    unlock_and_wake(relay);
    thread_join(&relay->thread);
    destroy(relay);
}

int relay_port(const Relay *relay) {
    return relay->port;
}

RelayCounts relay_counts(Relay *relay) {
    lock_take(&relay->lock);
    RelayCounts counts = relay->path.counts;
    lock_release(&relay->lock);
    return counts;
}

void relay_set_faults(Relay *relay, RelayFaults faults) {
    lock_take(&relay->lock);
    relay->path.faults = faults;
    unlock_and_wake(relay);
}

void relay_cut_tcp(Relay *relay, uint64_t after_bytes) {
    lock_take(&relay->lock);
    streams_cut(&relay->streams, &relay->path, after_bytes);
    unlock_and_wake(relay);
}

void relay_freeze_tcp(Relay *relay) {
    lock_take(&relay->lock);
    streams_freeze(&relay->streams, &relay->path);
    unlock_and_wake(relay);
}
