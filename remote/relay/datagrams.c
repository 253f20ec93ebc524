#include "relay/datagrams.h"

#include "platform/clock.h"
#include "platform/sockets.h"

enum { MAX_DATAGRAM_SIZE = 1 << 16, MAX_READS_A_TURN = 64 };

static void close_flow(Flow *flow) {
    socket_close(flow->socket);
    for (int way = 0; way < WAY_COUNT; way++)
        while (flow->packets[way])
            packet_pop(&flow->packets[way]);
}

static Flow *flow_of(Datagrams *datagrams, Endpoint client) {
    Flow *stalest = datagrams->flows;
    for (int i = 0; i < datagrams->flow_count; i++) {
        Flow *flow = &datagrams->flows[i];
        if (flow->client.address == client.address && flow->client.port == client.port)
            return flow;
        stalest = flow->used_s < stalest->used_s ? flow : stalest;
    }
    int socket = sockets_connect_loopback(SOCKET_UDP, datagrams->target_port);
    if (socket < 0)
        return NULL;
    Flow *flow = stalest;
    if (datagrams->flow_count < DATAGRAMS_MAX_FLOWS)
        flow = &datagrams->flows[datagrams->flow_count++];
    else
        close_flow(flow);
    *flow = (Flow){.client = client, .socket = socket};
    return flow;
}

static void take_in(Flow *flow, NetworkPath *path, PathDirection way, const uint8_t *bytes,
                    int size) {
    flow->used_s = clock_seconds();
    double due_s[2];
    int copies = path_send_datagram(path, way, size, flow->used_s, due_s);
    for (int i = 0; i < copies; i++) {
        Packet **place = &flow->packets[way];
        while (*place && (*place)->due_s <= due_s[i])
            place = &(*place)->next;
        Packet *packet = packet_create(bytes, size, due_s[i]);
        packet->number = path->counts.datagrams;
        packet->next = *place;
        *place = packet;
    }
}

static void deliver(const Datagrams *datagrams, Flow *flow, NetworkPath *path, PathDirection way,
                    Wait *wait) {
    Packet **list = &flow->packets[way];
    for (; *list && (*list)->due_s <= clock_seconds(); packet_pop(list)) {
        const Packet *packet = *list;
        if (packet->number < flow->newest_delivered[way])
            path->counts.datagrams_reordered++;
        else
            flow->newest_delivered[way] = packet->number;
        if (way == WAY_UP)
            socket_send(flow->socket, packet->bytes, (size_t)packet->size, NULL);
        else
            socket_send(datagrams->listener, packet->bytes, (size_t)packet->size, &flow->client);
    }
    if (*list)
        wait_at_most_until(wait, (*list)->due_s);
}

void datagrams_turn(Datagrams *datagrams, NetworkPath *path, Wait *wait) {
    if (datagrams->listener < 0)
        return;
    uint8_t bytes[MAX_DATAGRAM_SIZE];
    for (int reads = 0; reads < MAX_READS_A_TURN; reads++) {
        Endpoint client = {0};
        int size = socket_receive(datagrams->listener, bytes, sizeof bytes, &client);
        Flow *flow = size < 0 ? NULL : flow_of(datagrams, client);
        if (!flow)
            break;
        take_in(flow, path, WAY_UP, bytes, size);
    }
    wait_for_socket(wait, datagrams->listener, SOCKET_READABLE);

    for (int i = 0; i < datagrams->flow_count; i++) {
        Flow *flow = &datagrams->flows[i];
        for (int reads = 0; reads < MAX_READS_A_TURN; reads++) {
            int size = socket_receive(flow->socket, bytes, sizeof bytes, NULL);
            if (size < 0)
                break;
            take_in(flow, path, WAY_DOWN, bytes, size);
        }
        deliver(datagrams, flow, path, WAY_UP, wait);
        deliver(datagrams, flow, path, WAY_DOWN, wait);
        wait_for_socket(wait, flow->socket, SOCKET_READABLE);
    }
}

void datagrams_destroy(Datagrams *datagrams) {
    for (int i = 0; i < datagrams->flow_count; i++)
        close_flow(&datagrams->flows[i]);
    socket_close(datagrams->listener);
}
