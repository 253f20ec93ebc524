#include "server/native/native.h"

#include "platform/clock.h"
#include "platform/sockets.h"
#include "platform/threads.h"
#include "protocol/enet_peer.h"
#include "server/eviction.h"
#include "server/native/frame_socket.h"

#include <errno.h>
#include <string.h>

enum {
    SPARE_PEERS = 64, // kept free, as ENet silently ignores a newcomer for whom it has no room
    MAX_PEERS = NETWORK_MOST_PEERS + SPARE_PEERS,
    MAX_STREAMS = NETWORK_MOST_STREAMS,
    MAX_EVENTS_PER_TURN = 256, // so that a flood of datagrams cannot starve the streams
    GREETING_TIMEOUT_S = 5,
    BUSY_TIMEOUT_MS = 50, // ENet's resends and pings need servicing
};
enum { WATCH_WAKER, WATCH_DATAGRAMS, WATCH_LISTENER, WATCH_STREAMS };

typedef struct {
    Caller caller;
    uint32_t connect_id; // tells a new connection in this place from the last
} Peer;

struct Native {
    Phones *phones;
    Thread thread;
    int listener;
    Waker waker;
    ENetHost *enet;
    int peer_capacity;
    Peer peers[MAX_PEERS]; // in step with enet->peers
    Occupant peer_occupants[MAX_PEERS];
    int stream_capacity;
    FrameSocket streams[MAX_STREAMS];
    Occupant stream_occupants[MAX_STREAMS];
    double listener_rests_until_s;
    WireBytes outgoing;
};

static void wake(void *context) {
    const Native *native = context;
    waker_wake(&native->waker);
}

static void dismiss(ENetPeer *peer) {
    enet_peer_disconnect_later(peer, 0);
}

// ENet has no event for a connection that is only half made, so newcomers are found by looking.
static void track_peer(Native *native, int place, double now_s) {
    const ENetPeer *enet_peer = &native->enet->peers[place];
    Peer *peer = &native->peers[place];
    Occupant *occupant = &native->peer_occupants[place];
    if (!occupant->present || peer->connect_id != enet_peer->connectID) {
        *peer = (Peer){{.address = enet_peer->address.host}, enet_peer->connectID};
        *occupant = (Occupant){.address = enet_peer->address.host, .since_s = now_s};
    }
    occupant->present = enet_peer->state != ENET_PEER_STATE_DISCONNECTED;
    occupant->seated = peer->caller.seat.visit && enet_peer->state == ENET_PEER_STATE_CONNECTED;
}

static void drop_peer(Native *native, int place) {
    enet_peer_disconnect_now(&native->enet->peers[place], 0);
    native->peer_occupants[place].present = false;
}

static void handle_event(Native *native, const ENetEvent *event) {
    int place = (int)(event->peer - native->enet->peers);
    Peer *peer = &native->peers[place];
    double now_s = clock_seconds();
    if (event->type == ENET_EVENT_TYPE_CONNECT) {
        peer_configure(event->peer);
        native->peer_occupants[place].present = false; // its id is the peer's to choose, or repeat
        track_peer(native, place, now_s);
    } else if (event->type == ENET_EVENT_TYPE_RECEIVE) {
        // Input is whole state, so what is dropped here is made good by the next packet.
        bool heard =
            event->peer->state == ENET_PEER_STATE_CONNECTED &&
            rate_limit_take(&native->peer_occupants[place].allowance, CONNECTION_RATE, now_s);
        peer->caller.way = (Way)event->channelID;
        WireReader reader = {event->packet->data, event->packet->dataLength};
        bool stays =
            !heard || phones_receive(native->phones, &peer->caller, &reader, &native->outgoing);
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

static void send_mail(Native *native, ENetPeer *enet_peer, Peer *peer) {
    Seat seat = peer->caller.seat;
    int mail = phones_waiting_mail(native->phones, seat);
    if (!(mail & ~MAIL_FRAME))
        return;
    send_on_channel(native, enet_peer, peer, WIRE_CHANNEL_STATE, MAIL_STATUS | MAIL_TICKET);
    send_on_channel(native, enet_peer, peer, WIRE_CHANNEL_RELIABLE, MAIL_EVENTS | MAIL_FAREWELL);
    if (mail & MAIL_FAREWELL)
        dismiss(enet_peer);
}

// Returns whether any peer needs servicing.
static bool serve_peers(Native *native, double now_s) {
    for (int i = 0; i < native->peer_capacity; i++) {
        const Occupant *occupant = &native->peer_occupants[i];
        track_peer(native, i, now_s);
        if (occupant->seated)
            send_mail(native, &native->enet->peers[i], &native->peers[i]);
        else if (occupant->present && !native->peers[i].caller.seat.visit &&
                 now_s - occupant->since_s > GREETING_TIMEOUT_S)
            drop_peer(native, i);
    }
    int count = eviction_count(native->peer_occupants, native->peer_capacity);
    for (; count > native->peer_capacity - SPARE_PEERS; count--)
        drop_peer(native, eviction_choose_leaver(native->peer_occupants, native->peer_capacity));
    return count > 0;
}

static void send_notice(Native *native, Seat seat, uint32_t frame_number) {
    for (int i = 0; i < native->peer_capacity; i++) {
        if (native->enet->peers[i].state != ENET_PEER_STATE_CONNECTED ||
            native->peers[i].caller.seat.visit != seat.visit)
            continue;
        native->peers[i].caller.way = WAY_ENET_NOTICE;
        phones_write_notice(native->phones, &native->peers[i].caller, frame_number,
                            &native->outgoing);
        peer_send(&native->enet->peers[i], WIRE_CHANNEL_NOTICE, &native->outgoing);
    }
}

static bool serve_stream(Native *native, FrameSocket *stream, bool readable, double now_s) {
    Occupant *occupant = &native->stream_occupants[stream - native->streams];
    if (readable && !(rate_limit_take(&occupant->allowance, CONNECTION_RATE, now_s) &&
                      stream_receive(stream, native->phones)))
        return false;
    Seat seat = stream->caller.seat;
    occupant->seated = seat.visit != 0;
    if (!seat.visit)
        return now_s - stream->opened_s < GREETING_TIMEOUT_S;
    int mail = phones_waiting_mail(native->phones, seat);
    if (mail & MAIL_FAREWELL)
        return false;
    if (!(mail & MAIL_FRAME) && !stream_is_sending(stream))
        return true;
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

static void close_stream(Native *native, int place) {
    phones_stop_pictures(native->phones, native->streams[place].caller.seat);
    stream_close(&native->streams[place]);
    native->stream_occupants[place] = (Occupant){0};
}

static int find_room(Native *native) {
    for (int place = 0; place < native->stream_capacity; place++) {
        if (!native->streams[place].open)
            return place;
    }
    int place = eviction_choose_leaver(native->stream_occupants, native->stream_capacity);
    close_stream(native, place);
    return place;
}

static void accept_stream(Native *native, double now_s) {
    Endpoint peer;
    int socket = socket_accept(native->listener, &peer);
    if (socket < 0 && socket_is_starved())
        native->listener_rests_until_s = now_s + NETWORK_REST_MS * 1e-3;
    if (socket < 0)
        return;
    int place = find_room(native);
    stream_open(&native->streams[place], socket, peer.address, now_s);
    native->stream_occupants[place] =
        (Occupant){.present = true, .address = peer.address, .since_s = now_s};
}

// Waits for something to do and does it. Returns whether it must be called again soon regardless.
static bool take_turn(Native *native, bool busy) {
    bool resting = clock_seconds() < native->listener_rests_until_s;
    SocketWatch watched[WATCH_STREAMS + MAX_STREAMS] = {
        [WATCH_WAKER] = {.socket = native->waker.socket, .wanted = SOCKET_READABLE},
        [WATCH_DATAGRAMS] = {.socket = native->enet->socket, .wanted = SOCKET_READABLE},
        [WATCH_LISTENER] = {.socket = resting ? -1 : native->listener, .wanted = SOCKET_READABLE}};
    // Waiting fails at once when given more entries than the process may have files, used or not.
    int count = WATCH_STREAMS;
    for (int i = 0; i < native->stream_capacity; i++) {
        const FrameSocket *stream = &native->streams[i];
        count = stream->open ? WATCH_STREAMS + i + 1 : count;
        watched[WATCH_STREAMS + i] =
            (SocketWatch){.socket = stream->open ? stream->socket : -1,
                          .wanted = stream_is_sending(stream) ? SOCKET_READABLE | SOCKET_WRITABLE
                                                              : SOCKET_READABLE};
    }
    sockets_wait(watched, count, busy || resting || count > WATCH_STREAMS ? BUSY_TIMEOUT_MS : -1);
    if (watched[WATCH_WAKER].ready)
        waker_clear(&native->waker);

    ENetEvent event;
    for (int i = 0; i < MAX_EVENTS_PER_TURN && enet_host_service(native->enet, &event, 0) > 0; i++)
        handle_event(native, &event);
    while (enet_host_check_events(native->enet, &event) > 0)
        handle_event(native, &event);

    double now_s = clock_seconds();
    for (int i = 0; i < native->stream_capacity; i++) {
        FrameSocket *stream = &native->streams[i];
        bool readable = watched[WATCH_STREAMS + i].ready & ~SOCKET_WRITABLE;
        if (stream->open && !serve_stream(native, stream, readable, now_s))
            close_stream(native, i);
    }
    if (watched[WATCH_LISTENER].ready)
        accept_stream(native, now_s);
    busy = serve_peers(native, now_s);
    enet_host_flush(native->enet);
    return busy;
}

static void run(void *context) {
    Native *native = context;
    for (bool busy = false; !native->thread.stopping;)
        busy = take_turn(native, busy);
    serve_peers(native, clock_seconds());
    enet_host_flush(native->enet);
}

Native *native_create(Phones *phones, const Network *network, Error *error) {
    Native *native = memory_zeroed(1, sizeof *native);
    *native = (Native){.phones = phones, .listener = network->frames};
    native->stream_capacity = network->limits.streams;
    native->peer_capacity = network->limits.peers + SPARE_PEERS;
    enet_initialize();
    native->enet = enet_host_create(NULL, (size_t)native->peer_capacity, WIRE_CHANNEL_COUNT, 0, 0);
    // ENet would bind a socket itself, but could not then say why that failed.
    int datagrams = native->enet ? socket_copy(network->datagrams) : -1;
    if (datagrams >= 0) {
        enet_socket_destroy(native->enet->socket);
        native->enet->socket = datagrams;
    }
    if (datagrams < 0 || !waker_open(&native->waker)) {
        error_of_system(error, "open a socket");
        native_destroy(native);
        return NULL;
    }
    native->enet->maximumPacketSize = WIRE_MAX_REQUEST_SIZE;
    native->enet->maximumWaitingData = 64 * WIRE_MAX_REQUEST_SIZE;
    phones_set_wake_up(phones, TRANSPORT_NATIVE, (WakeUp){wake, native});
    return native;
}

bool native_start(Native *native, Error *error) {
    return thread_start(&native->thread, run, native) || error_of_system(error, "start a thread");
}

void native_destroy(Native *native) {
    if (!native)
        return;
    native->thread.stopping = true;
    waker_wake(&native->waker);
    thread_join(&native->thread);
    waker_close(&native->waker);
    for (int i = 0; i < native->stream_capacity; i++)
        stream_close(&native->streams[i]);
    enet_host_destroy(native->enet);
    enet_deinitialize();
    LIST_FREE(native->outgoing);
    free(native);
}
