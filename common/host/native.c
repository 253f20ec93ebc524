#include "host/native.h"

#include "base/clock.h"
#include "host/stream.h"
#include "host/worker.h"
#include "wire/peer.h"

#include <errno.h>
#include <poll.h>
#include <string.h>
#include <unistd.h>

enum {
    MAX_PEERS = 32,
    MAX_STREAMS = 32,
    MAX_EVENTS_PER_TURN = 256, // so that a flood of datagrams cannot starve the streams
    GREETING_TIMEOUT_S = 5,
    BUSY_TIMEOUT_MS = 50, // ENet's resends and pings need servicing
};
enum { WATCH_DOORBELL, WATCH_DATAGRAMS, WATCH_LISTENER, WATCH_STREAMS };

typedef struct {
    Caller caller;
    double connected_s;
} Peer;

struct Native {
    Phones *phones;
    Worker worker;
    int listener;
    int doorbell[2]; // a pipe
    ENetHost *enet;
    Peer peers[MAX_PEERS]; // in step with enet->peers
    Stream streams[MAX_STREAMS];
    WireBytes outgoing;
};

static void ring(void *context) {
    const Native *native = context;
    // A full pipe has rung already.
    if (write(native->doorbell[1], "", 1) < 0)
        return;
}

static void dismiss(ENetPeer *peer) {
    enet_peer_disconnect_later(peer, 0);
}

static void handle_event(Native *native, const ENetEvent *event) {
    Peer *peer = &native->peers[event->peer - native->enet->peers];
    if (event->type == ENET_EVENT_TYPE_CONNECT) {
        peer_configure(event->peer);
        *peer = (Peer){{.address = event->peer->address.host}, clock_seconds()};
    } else if (event->type == ENET_EVENT_TYPE_RECEIVE) {
        peer->caller.way = (Way)event->channelID;
        WireReader reader = {event->packet->data, event->packet->dataLength};
        bool stays = event->peer->state != ENET_PEER_STATE_CONNECTED ||
                     phones_receive(native->phones, &peer->caller, &reader, &native->outgoing);
        enet_packet_destroy(event->packet);
        peer_send(event->peer, WIRE_CHANNEL_RELIABLE, &native->outgoing);
        if (!stays)
            dismiss(event->peer);
    }
}

static void send_on_channel(Native *native, ENetPeer *enet_peer, Peer *peer, int channel,
                            int kinds) {
    peer->caller.way = (Way)channel;
    phones_take_mail(native->phones, &peer->caller, kinds, &native->outgoing);
    peer_send(enet_peer, channel, &native->outgoing);
}

static void send_mail(Native *native, ENetPeer *enet_peer, Peer *peer, double now_s) {
    Seat seat = peer->caller.seat;
    if (!seat.visit) {
        if (now_s - peer->connected_s > GREETING_TIMEOUT_S)
            dismiss(enet_peer);
        return;
    }
    int mail = phones_waiting_mail(native->phones, seat);
    send_on_channel(native, enet_peer, peer, WIRE_CHANNEL_STATE, MAIL_STATUS);
    send_on_channel(native, enet_peer, peer, WIRE_CHANNEL_RELIABLE, MAIL_EVENTS | MAIL_FAREWELL);
    if (mail & MAIL_FAREWELL)
        dismiss(enet_peer);
}

// Returns whether any peer needs servicing.
static bool serve_peers(Native *native, double now_s) {
    bool busy = false;
    for (int i = 0; i < MAX_PEERS; i++) {
        ENetPeer *peer = &native->enet->peers[i];
        busy |= peer->state != ENET_PEER_STATE_DISCONNECTED;
        if (peer->state == ENET_PEER_STATE_CONNECTED)
            send_mail(native, peer, &native->peers[i], now_s);
    }
    return busy;
}

static void send_notice(Native *native, Seat seat, uint32_t frame_number) {
    for (int i = 0; i < MAX_PEERS; i++) {
        if (native->enet->peers[i].state != ENET_PEER_STATE_CONNECTED ||
            native->peers[i].caller.seat.visit != seat.visit)
            continue;
        native->peers[i].caller.way = WAY_ENET_NOTICE;
        phones_write_notice(native->phones, &native->peers[i].caller, frame_number,
                            &native->outgoing);
        peer_send(&native->enet->peers[i], WIRE_CHANNEL_NOTICE, &native->outgoing);
    }
}

static bool serve_stream(Native *native, Stream *stream, bool readable, double now_s) {
    if (readable && !stream_receive(stream, native->phones))
        return false;
    Seat seat = stream->caller.seat;
    if (!seat.visit)
        return now_s - stream->opened_s < GREETING_TIMEOUT_S;
    if (phones_waiting_mail(native->phones, seat) & MAIL_FAREWELL)
        return false;
    uint32_t finished_frame;
    do {
        if (!stream_send(stream, native->phones, &finished_frame))
            return false;
        // Never sooner: a client that waits on a notice would then wait on the frame too.
        if (finished_frame)
            send_notice(native, seat, finished_frame);
    } while (finished_frame);
    return true;
}

// A free stream, or else the oldest that has shown no token, so idle connections keep nobody out.
static Stream *find_room(Native *native) {
    Stream *oldest = NULL;
    for (Stream *stream = native->streams; stream < native->streams + MAX_STREAMS; stream++) {
        if (!stream->open)
            return stream;
        if (!stream->caller.seat.visit && (!oldest || stream->opened_s < oldest->opened_s))
            oldest = stream;
    }
    return oldest;
}

static void accept_stream(Native *native, double now_s) {
    uint32_t address;
    int socket = network_accept(native->listener, &address);
    if (socket < 0)
        return;
    Stream *stream = find_room(native);
    if (!stream) {
        close(socket);
        return;
    }
    stream_close(stream);
    stream_open(stream, socket, address, now_s);
}

// Waits for something to do and does it. Returns whether it must be called again soon regardless.
static bool take_turn(Native *native, bool busy) {
    struct pollfd watched[WATCH_STREAMS + MAX_STREAMS] = {
        [WATCH_DOORBELL] = {.fd = native->doorbell[0], .events = POLLIN},
        [WATCH_DATAGRAMS] = {.fd = native->enet->socket, .events = POLLIN},
        [WATCH_LISTENER] = {.fd = native->listener, .events = POLLIN}};
    for (int i = 0; i < MAX_STREAMS; i++) {
        const Stream *stream = &native->streams[i];
        busy |= stream->open;
        watched[WATCH_STREAMS + i] =
            (struct pollfd){.fd = stream->open ? stream->socket : -1,
                            .events = stream_is_sending(stream) ? POLLIN | POLLOUT : POLLIN};
    }
    poll(watched, COUNT_OF(watched), busy ? BUSY_TIMEOUT_MS : -1);
    char rings[64];
    while (watched[WATCH_DOORBELL].revents && read(native->doorbell[0], rings, sizeof rings) > 0)
        continue;

    ENetEvent event;
    for (int i = 0; i < MAX_EVENTS_PER_TURN && enet_host_service(native->enet, &event, 0) > 0; i++)
        handle_event(native, &event);
    while (enet_host_check_events(native->enet, &event) > 0)
        handle_event(native, &event);

    double now_s = clock_seconds();
    for (int i = 0; i < MAX_STREAMS; i++) {
        Stream *stream = &native->streams[i];
        bool readable = watched[WATCH_STREAMS + i].revents & ~POLLOUT;
        if (stream->open && !serve_stream(native, stream, readable, now_s)) {
            phones_stop_pictures(native->phones, stream->caller.seat);
            stream_close(stream);
        }
    }
    if (watched[WATCH_LISTENER].revents)
        accept_stream(native, now_s);
    busy = serve_peers(native, now_s);
    enet_host_flush(native->enet);
    return busy;
}

static void *run(void *context) {
    Native *native = context;
    for (bool busy = false; !native->worker.stopping;)
        busy = take_turn(native, busy);
    serve_peers(native, clock_seconds());
    enet_host_flush(native->enet);
    return NULL;
}

Native *native_create(Phones *phones, const Network *network, Error *error) {
    Native *native = memory_zeroed(1, sizeof *native);
    *native = (Native){.phones = phones, .listener = network->frames, .doorbell = {-1, -1}};
    enet_initialize();
    native->enet = enet_host_create(NULL, MAX_PEERS, WIRE_CHANNEL_COUNT, 0, 0);
    // ENet would bind a socket itself, but could not then say why that failed.
    if (!native->enet || dup2(network->datagrams, native->enet->socket) < 0 ||
        pipe(native->doorbell) != 0) {
        error_set(error, "cannot open a socket (%s): close other programs", strerror(errno));
        native_destroy(native);
        return NULL;
    }
    native->enet->maximumPacketSize = WIRE_MAX_REQUEST_SIZE;
    native->enet->maximumWaitingData = 64 * WIRE_MAX_REQUEST_SIZE;
    network_prepare(native->enet->socket);
    network_prepare(native->doorbell[0]);
    network_prepare(native->doorbell[1]);
    phones_set_doorbell(phones, TRANSPORT_NATIVE, (Doorbell){ring, native});
    return native;
}

bool native_start(Native *native, Error *error) {
    return worker_start(&native->worker, run, native, error);
}

void native_destroy(Native *native) {
    if (!native)
        return;
    if (native->doorbell[0] >= 0) {
        native->worker.stopping = true;
        ring(native);
        worker_join(&native->worker);
        close(native->doorbell[0]);
        close(native->doorbell[1]);
    }
    for (int i = 0; i < MAX_STREAMS; i++)
        stream_destroy(&native->streams[i]);
    enet_host_destroy(native->enet);
    enet_deinitialize();
    LIST_FREE(native->outgoing);
    free(native);
}
