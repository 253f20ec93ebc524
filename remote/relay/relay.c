#include "relay/relay.h"

#include "core/clock.h"
#include "relay/datagrams.h"
#include "relay/streams.h"

#include <arpa/inet.h>
#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <pthread.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

enum { FREE_PORT_TRIES = 50, LONGEST_WAIT_S = 60 };

struct Relay {
    int port;
    int bell[2]; // a pipe that wakes the thread
    pthread_t thread;
    pthread_mutex_t lock; // the thread holds it except while it waits
    bool stopping;
    NetworkPath path;
    Datagrams datagrams;
    Streams streams;
};

static void *run(void *argument) {
    Relay *relay = argument;
    Wait wait = {0};
    pthread_mutex_lock(&relay->lock);
    while (!relay->stopping) {
        wait.watched.count = 0;
        wait.until_s = clock_seconds() + LONGEST_WAIT_S;
        wait_for_socket(&wait, relay->bell[0], POLLIN);
        // Streams first, so that a datagram overtakes them only where a fault says so.
        streams_turn(&relay->streams, &relay->path, &wait);
        datagrams_turn(&relay->datagrams, &relay->path, &wait);
        pthread_mutex_unlock(&relay->lock);

        // poll counts whole milliseconds, so the last part of one is slept.
        double wait_s = fmax(0, wait.until_s - clock_seconds());
        if (wait_s < 0.001)
            clock_sleep(wait_s);
        else
            poll(wait.watched.items, (nfds_t)wait.watched.count, (int)(wait_s * 1000));
        char rings[64];
        while (read(relay->bell[0], rings, sizeof rings) > 0)
            continue;
        pthread_mutex_lock(&relay->lock);
    }
    pthread_mutex_unlock(&relay->lock);
    LIST_FREE(wait.watched);
    return NULL;
}

static void unlock_and_wake(Relay *relay) {
    pthread_mutex_unlock(&relay->lock);
    // A full pipe has rung already.
    ssize_t written = write(relay->bell[1], "", 1);
    (void)written;
}

static void close_sockets(Relay *relay) {
    streams_destroy(&relay->streams);
    datagrams_destroy(&relay->datagrams);
}

// Returns 0, or the cause as an errno.
static int open_sockets(Relay *relay, const RelayConfig *config, struct in_addr address) {
    relay->datagrams = (Datagrams){.listener = -1, .target_port = config->target_port};
    Streams *streams = &relay->streams;
    *streams = (Streams){.target_port = config->target_port};
    relay->port = config->port;
    int wanted = config->tcp_only ? 1 : STREAMS_MAX_PORTS;
    for (int i = 0; i < wanted; i++) {
        if (relay->port + i > UINT16_MAX)
            return EINVAL;
        int listener = sockets_listen(SOCK_STREAM, address, relay->port + i);
        if (listener < 0)
            return errno;
        streams->listeners[streams->listener_count++] = listener;
        relay->port = sockets_port(streams->listeners[0]);
    }
    if (config->tcp_only)
        return 0;
    relay->datagrams.listener = sockets_listen(SOCK_DGRAM, address, relay->port);
    return relay->datagrams.listener < 0 ? errno : 0;
}

static bool listen_as_asked(Relay *relay, const RelayConfig *config, Error *error) {
    const char *name = config->address ? config->address : "127.0.0.1";
    struct in_addr address;
    if (inet_pton(AF_INET, name, &address) != 1)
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
    for (int i = 0; i < 2; i++)
        if (relay->bell[i] >= 0)
            close(relay->bell[i]);
    pthread_mutex_destroy(&relay->lock);
    free(relay);
}

static bool start_thread(Relay *relay) {
    if (pipe(relay->bell) != 0)
        return false;
    for (int i = 0; i < 2; i++) {
        fcntl(relay->bell[i], F_SETFL, O_NONBLOCK);
        fcntl(relay->bell[i], F_SETFD, FD_CLOEXEC);
    }
    return pthread_create(&relay->thread, NULL, run, relay) == 0;
}

Relay *relay_start(const RelayConfig *config, Error *error) {
    Relay *relay = memory_zeroed(1, sizeof *relay);
    if (!listen_as_asked(relay, config, error)) {
        free(relay);
        return NULL;
    }
    relay->path = (NetworkPath){.faults = config->faults, .random = {config->seed}};
    relay->bell[0] = relay->bell[1] = -1;
    pthread_mutex_init(&relay->lock, NULL);
    if (start_thread(relay))
        return relay;
    destroy(relay);
    error_set(error, "cannot start the relay's thread: close other programs");
    return NULL;
}

void relay_stop(Relay *relay) {
    if (!relay)
        return;
    pthread_mutex_lock(&relay->lock);
    relay->stopping = true;
    unlock_and_wake(relay);
    pthread_join(relay->thread, NULL);
    destroy(relay);
}

int relay_port(const Relay *relay) {
    return relay->port;
}

RelayCounts relay_counts(Relay *relay) {
    pthread_mutex_lock(&relay->lock);
    RelayCounts counts = relay->path.counts;
    pthread_mutex_unlock(&relay->lock);
    return counts;
}

void relay_set_faults(Relay *relay, RelayFaults faults) {
    pthread_mutex_lock(&relay->lock);
    relay->path.faults = faults;
    unlock_and_wake(relay);
}

void relay_cut_tcp(Relay *relay, uint64_t after_bytes) {
    pthread_mutex_lock(&relay->lock);
    streams_cut(&relay->streams, &relay->path, after_bytes);
    unlock_and_wake(relay);
}

void relay_freeze_tcp(Relay *relay) {
    pthread_mutex_lock(&relay->lock);
    streams_freeze(&relay->streams, &relay->path);
    unlock_and_wake(relay);
}
