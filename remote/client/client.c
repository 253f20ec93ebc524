#include "client/client.h"

#include "base/clock.h"
#include "client/line.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

static const struct {
    double attempt_s;   // for one try at joining
    double retry_gap_s; // between tries at returning
    double return_s;    // for all of those together
    double notice_s;    // how long a whole frame waits for its notice
    double goodbye_s;   // how long a closed stream waits for the reason to come over ENet
    double service_s;   // the longest wait between turns for ENet
} TUNING = {3, 0.25, 15, 0.004, 0.1, 0.02};

struct Client {
    char host[256];
    ENetAddress address;
    WireHello hello;
    WireView view;
    WireInput input;
    ClientState state;
    Error failure;
    ClientCounts counts;
    double lost_s; // when returning began

    Line line;
    struct {
        double began_s;
        bool said_hello, welcomed;
        double stream_lost_s; // zero until then
        double frame_whole_s; // when the next frame's last byte came; zero until then
        size_t lent_size;     // of the streamed bytes that the caller is still reading
        uint32_t newest_notice;
    } attempt;
};

static void begin_attempt(Client *client) {
    memset(&client->attempt, 0, sizeof client->attempt);
    client->attempt.began_s = clock_seconds();
    line_open(&client->line, client->address);
}

Client *client_open(const ClientConfig *config, Error *error) {
    enet_initialize();
    ENetAddress address = {.port = (enet_uint16)config->port};
    if (enet_address_set_host(&address, config->host) != 0) {
        enet_deinitialize();
        error_set(error, "no host named \"%.255s\": give the address on the game's screen",
                  config->host);
        return NULL;
    }
    Client *client = memory_zeroed(1, sizeof *client);
    snprintf(client->host, sizeof client->host, "%s", config->host);
    client->address = address;
    client->view = config->view;
    client->hello = (WireHello){WIRE_VERSION, WIRE_VERSION, config->token, "", ""};
    snprintf(client->hello.code, sizeof client->hello.code, "%s", config->code);
    begin_attempt(client);
    return client;
}

void client_leave(Client *client) {
    if (client->state != CLIENT_JOINED)
        return;
    // Both ways, as closing soon after can cut either short.
    line_send_on_stream(&client->line, &(WireMessage){.type = WIRE_GOODBYE});
    line_send(&client->line, WIRE_CHANNEL_RELIABLE, &(WireMessage){.type = WIRE_GOODBYE});
}

void client_close(Client *client) {
    if (!client)
        return;
    line_destroy(&client->line);
    enet_deinitialize();
    free(client);
}

static bool is_over(const Client *client) {
    return client->state == CLIENT_FAILED || client->state == CLIENT_GAME_CLOSED;
}

static void finish_joining(Client *client, const WireInput *last_seen) {
    WireInput *input = &client->input;
    // Presses and drags made while away are dropped: acting on them late would surprise.
    input->sequence = last_seen->sequence > input->sequence ? last_seen->sequence : input->sequence;
    input->touching = false;
    input->stroke = last_seen->stroke;
    memcpy(input->touch_start, last_seen->touch_start, sizeof input->touch_start);
    memcpy(input->touch, last_seen->touch, sizeof input->touch);
    memcpy(input->presses, last_seen->presses, sizeof input->presses);

    client->state = CLIENT_JOINED;
    line_send_on_stream(&client->line,
                        &(WireMessage){.type = WIRE_ATTACH, .token = client->hello.token});
    client_set_view(client, client->view);
}

// Returns whether the message is one for the caller.
static bool hear(Client *client, const WireMessage *message) {
    switch (message->type) {
    case WIRE_WELCOME:
        client->hello.token = message->welcome.token;
        client->attempt.welcomed = true;
        break;
    case WIRE_INPUT:
        if (client->attempt.welcomed && client->state != CLIENT_JOINED)
            finish_joining(client, &message->input);
        break;
    case WIRE_REFUSAL:
        client->line.peer_lost = true;
        if (message->refusal.reason == WIRE_REFUSAL_NO_SEAT)
            break;
        client->state = CLIENT_FAILED;
        error_set(&client->failure, "%s:%d: %s", client->host, client->address.port,
                  message->refusal.text);
        break;
    case WIRE_GOODBYE:
        client->state = CLIENT_GAME_CLOSED;
        break;
    case WIRE_NOTICE:
        client->counts.notices++;
        if (message->frame_number > client->attempt.newest_notice)
            client->attempt.newest_notice = message->frame_number;
        break;
    default:
        break;
    }
    return message->type == WIRE_STATUS || message->type == WIRE_EVENT;
}

static bool next_from_packets(Client *client, WireMessage *message) {
    WireBytes *packets = &client->line.packets;
    WireReader reader = {packets->items, (size_t)packets->count};
    bool found = false;
    while (!found && !is_over(client) && wire_read(&reader, message))
        found = hear(client, message);
    wire_consume(packets, (size_t)packets->count - reader.size);
    return found;
}

// A frame is due when its bytes and its notice are both here, or its notice is overdue.
static bool next_frame(Client *client, double now_s, WireMessage *message) {
    WireBytes *streamed = &client->line.streamed;
    WireReader reader = {streamed->items, (size_t)streamed->count};
    bool found = false;
    while (!found && wire_read(&reader, message))
        found = message->type == WIRE_FRAME;
    size_t read_size = (size_t)streamed->count - reader.size;
    if (!found) {
        wire_consume(streamed, read_size);
        return false;
    }
    if (!client->attempt.frame_whole_s)
        client->attempt.frame_whole_s = now_s;
    if (client->attempt.newest_notice < message->frame.number &&
        now_s - client->attempt.frame_whole_s < TUNING.notice_s)
        return false;
    client->attempt.frame_whole_s = 0;
    client->attempt.lent_size = read_size;
    client->counts.frames++;
    client->counts.png_bytes += message->frame.png_size;
    return true;
}

static bool attempt_has_failed(Client *client, double now_s) {
    if (client->line.stream_lost && !client->attempt.stream_lost_s)
        client->attempt.stream_lost_s = now_s;
    return client->line.peer_lost ||
           (client->line.stream_lost && now_s - client->attempt.stream_lost_s > TUNING.goodbye_s) ||
           (client->state != CLIENT_JOINED && now_s - client->attempt.began_s > TUNING.attempt_s);
}

static void keep_connected(Client *client, double now_s) {
    if (client->line.peer_connected && !client->attempt.said_hello) {
        client->attempt.said_hello = true;
        line_send(&client->line, WIRE_CHANNEL_RELIABLE,
                  &(WireMessage){.type = WIRE_HELLO, .hello = client->hello});
    }
    if (!attempt_has_failed(client, now_s))
        return;
    if (client->state == CLIENT_JOINED) {
        client->state = CLIENT_RETURNING;
        client->lost_s = now_s;
    }
    if (client->state == CLIENT_JOINING || now_s - client->lost_s > TUNING.return_s) {
        error_set(&client->failure,
                  "%s at %s:%d: check that it is running, the address, and any firewall",
                  client->state == CLIENT_JOINING ? "no game" : "lost the game", client->host,
                  client->address.port);
        client->state = CLIENT_FAILED;
    } else if (now_s - client->attempt.began_s > TUNING.retry_gap_s) {
        begin_attempt(client);
    }
}

bool client_next(Client *client, double wait_s, WireMessage *message) {
    wire_consume(&client->line.streamed, client->attempt.lent_size);
    client->attempt.lent_size = 0;
    const ClientState state = client->state;
    const uint32_t notices = client->counts.notices;
    const double deadline_s = clock_seconds() + wait_s;
    for (bool waited = false; !is_over(client); waited = true) {
        double now_s = clock_seconds();
        if (next_from_packets(client, message) || next_frame(client, now_s, message))
            return true;
        if (!is_over(client))
            keep_connected(client, now_s);
        if (client->state != state || client->counts.notices != notices ||
            (waited && now_s >= deadline_s))
            break;
        double turn_s = client->attempt.frame_whole_s ? TUNING.notice_s : TUNING.service_s;
        line_wait(&client->line, fmax(0, fmin(deadline_s - now_s, turn_s)));
    }
    return false;
}

void client_acknowledge(Client *client, uint32_t frame_number) {
    if (client->state == CLIENT_JOINED)
        line_send_on_stream(&client->line,
                            &(WireMessage){.type = WIRE_ACK, .frame_number = frame_number});
}

void client_set_view(Client *client, WireView view) {
    client->view = view;
    if (client->state == CLIENT_JOINED)
        line_send_on_stream(&client->line, &(WireMessage){.type = WIRE_VIEW, .view = view});
}

WireInput *client_input(Client *client) {
    return &client->input;
}

uint32_t client_send_input(Client *client) {
    if (client->state != CLIENT_JOINED)
        return 0;
    client->input.sequence++;
    line_send(&client->line, WIRE_CHANNEL_STATE,
              &(WireMessage){.type = WIRE_INPUT, .input = client->input});
    return client->input.sequence;
}

ClientState client_state(const Client *client) {
    return client->state;
}

const Error *client_failure(const Client *client) {
    return &client->failure;
}

WireToken client_token(const Client *client) {
    return client->hello.token;
}

ClientCounts client_counts(const Client *client) {
    return client->counts;
}
