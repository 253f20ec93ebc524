// There are two lines. The seated one is used for as long as any half of it works, while the spare
// tries to replace it; the game ends the older one when it welcomes the newer.
#include "client/client.h"

#include "client/download.h"
#include "client/frames.h"
#include "client/health.h"
#include "client/wishes.h"
#include "platform/clock.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

static const struct {
    double join_s;        // for the first welcome; later ones have no limit
    double connect_s;     // for one try to connect: ENet's own resends grow too far apart
    double welcome_s;     // from HELLO
    double refused_s;     // how long a refused stream waits for ENet to do better
    double retry_gap_s;   // between tries
    double turned_away_s; // the same, after a game had no room
    double status_s;      // a game that has sent a status within this time is drawing
    double service_s;     // the longest wait between turns for ENet
    double alive_s;       // the longest silence at a stand, where those who wait send no input
    double no_stand_s;    // statuses for this long, and no ticket: the game is no longer a stand
} TUNING = {.join_s = 5,
            .connect_s = 1.5,
            .welcome_s = 3,
            .refused_s = 0.1,
            .retry_gap_s = 0.4,
            .turned_away_s = 2,
            .status_s = 1.1,
            .service_s = 0.02,
            .alive_s = 0.5,
            .no_stand_s = 3};

enum { MAX_EVENTS = 8 };

static const char *const NEWS[] = {
    [CLIENT_JOINING] = "joining the game",
    [CLIENT_JOINED] = "",
    [CLIENT_NO_PICTURES] = "the picture has stopped, but the controls still work: reconnecting",
    [CLIENT_RETURNING] = "lost the game: reconnecting",
    [CLIENT_GAME_CLOSED] = "the game has closed: waiting for it to start again",
};

typedef struct {
    ClientLink line;
    double began_s, hello_s; // the second is zero until HELLO is sent
    bool welcomed;
    WireToken token;
    WireInput last_seen; // by the game, as it said after WELCOME
    bool has_seat;
    double first_status_s;
    bool has_ticket; // not yet passed on
    WireTicket ticket;
    Frames frames;
    Health health;
} Connection;

struct Client {
    char host[256];
    ENetAddress address;
    WireHello hello;
    WireView view;
    WireInput input;
    ClientState state;
    Error failure;
    ClientCounts counts;
    double opened_s, next_try_s;
    Connection seated, spare;
    bool patient;

    bool at_stand;
    WireTicket ticket;
    Wishes wishes;
    double spoke_s;
    Download photo;

    // What waits for the caller.
    WireStatus status;
    bool has_status, has_ticket;
    double status_s;
    WireEvent events[MAX_EVENTS];
    int event_count;
};

static void hang_up(Connection *connection) {
    line_close(&connection->line);
    *connection = (Connection){.line = connection->line};
}

static void begin_try(Client *client, double now_s) {
    hang_up(&client->spare);
    client->spare.began_s = now_s;
    client->next_try_s = now_s + TUNING.retry_gap_s;
    line_open(&client->spare.line, client->address);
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
    client->patient = config->patient;
    client->hello = (WireHello){WIRE_VERSION, WIRE_VERSION, config->token, "", ""};
    snprintf(client->hello.code, sizeof client->hello.code, "%s", config->code);
    client->opened_s = clock_seconds();
    begin_try(client, client->opened_s);
    return client;
}

void client_leave(Client *client) {
    // Both ways, as closing soon after can cut either short.
    line_send_on_stream(&client->seated.line, &(WireMessage){.type = WIRE_GOODBYE});
    line_send(&client->seated.line, WIRE_CHANNEL_RELIABLE, &(WireMessage){.type = WIRE_GOODBYE});
}

void client_close(Client *client) {
    if (!client)
        return;
    line_destroy(&client->seated.line);
    line_destroy(&client->spare.line);
    download_destroy(&client->photo);
    enet_deinitialize();
    free(client);
}

// Presses and drags made while away are dropped: acting on them late would surprise.
static void carry_on_from(WireInput *input, const WireInput *last_seen) {
    input->sequence = last_seen->sequence > input->sequence ? last_seen->sequence : input->sequence;
    input->touching = false;
    input->stroke = last_seen->stroke;
    memcpy(input->touch_start, last_seen->touch_start, sizeof input->touch_start);
    memcpy(input->touch, last_seen->touch, sizeof input->touch);
    memcpy(input->presses, last_seen->presses, sizeof input->presses);
}

static void take_seat(Client *client) {
    Connection old = client->seated;
    client->seated = client->spare;
    client->spare = old;
    hang_up(&client->spare);

    Connection *seated = &client->seated;
    bool same_seat = memcmp(&seated->token, &client->hello.token, sizeof seated->token) == 0;
    bool never_left = client->state == CLIENT_NO_PICTURES && same_seat;
    wishes_hear_welcome(&client->wishes, same_seat);
    client->has_ticket = false;
    if (!never_left) {
        carry_on_from(&client->input, &seated->last_seen);
        client->state = CLIENT_JOINED;
    }
    client->hello.token = seated->token;
    client->counts.welcomes++;
    line_send_on_stream(&seated->line, &(WireMessage){.type = WIRE_ATTACH, .token = seated->token});
    client_set_view(client, client->view);
}

static void hear_refusal(Client *client, WireRefusal refusal, double now_s) {
    if (refusal.reason == WIRE_REFUSAL_NO_SEAT)
        return;
    bool had_joined = client->state != CLIENT_JOINING;
    if (had_joined &&
        (refusal.reason == WIRE_REFUSAL_FULL || refusal.reason == WIRE_REFUSAL_TOO_MANY_GUESSES)) {
        client->next_try_s = now_s + TUNING.turned_away_s;
        return;
    }
    // It is a stranger's text, on its way to someone's terminal.
    for (char *c = refusal.text; *c; c++)
        *c = *c < ' ' || *c > '~' ? '?' : *c;
    bool has_new_code = had_joined && refusal.reason == WIRE_REFUSAL_WRONG_CODE;
    client->state = CLIENT_FAILED;
    error_set(&client->failure, "%s:%d: %s", client->host, client->address.port,
              has_new_code ? "the game has a new code: use the one on its screen" : refusal.text);
}

// The oldest goes first, so that a win is not lost behind a streak of pickups.
static WireEvent pop_event(Client *client) {
    WireEvent oldest = client->events[0];
    memmove(client->events, client->events + 1, --client->event_count * sizeof oldest);
    return oldest;
}

static void hear(Client *client, Connection *from, const WireMessage *message, double now_s) {
    switch (message->type) {
    case WIRE_WELCOME:
        from->token = message->welcome.token;
        from->welcomed = true;
        break;
    case WIRE_INPUT:
        from->last_seen = message->input;
        from->has_seat = from->welcomed;
        break;
    case WIRE_REFUSAL:
        from->line.peer_lost = true;
        hear_refusal(client, message->refusal, now_s);
        break;
    case WIRE_GOODBYE:
        client->state = CLIENT_GAME_CLOSED;
        client->next_try_s = now_s + TUNING.retry_gap_s;
        from->has_seat = false;
        from->line.peer_lost = from->line.stream_lost = true;
        break;
    case WIRE_NOTICE:
        client->counts.notices += frames_hear_notice(&from->frames, message->frame_number);
        break;
    case WIRE_STATUS:
        client->status = message->status;
        client->has_status = true;
        client->status_s = now_s;
        from->first_status_s = from->first_status_s ? from->first_status_s : now_s;
        break;
    case WIRE_TICKET:
        from->ticket = message->ticket;
        from->has_ticket = true;
        break;
    case WIRE_EVENT:
        if (client->event_count == MAX_EVENTS)
            pop_event(client);
        client->events[client->event_count++] = message->event;
        break;
    default:
        break;
    }
}

static void hear_packets(Client *client, Connection *from, double now_s) {
    WireReader reader = {from->line.packets.items, (size_t)from->line.packets.count};
    for (WireMessage message; client->state != CLIENT_FAILED && wire_read(&reader, &message);)
        hear(client, from, &message, now_s);
    from->line.packets.count = 0;
}

static bool wants_pictures(const Client *client) {
    return client->view.width && client->view.height;
}

// A notice proves it. So does a running game, since it may be our ACKs that are stuck.
static bool is_owed_a_frame(const Client *client, double now_s) {
    const Frames *frames = &client->seated.frames;
    return frames->newest_notice > frames->newest_taken ||
           (wants_pictures(client) && frames->newest_acknowledged >= frames->newest_taken &&
            now_s - client->status_s < TUNING.status_s);
}

static bool try_has_failed(const Client *client, double now_s) {
    const Connection *spare = &client->spare;
    if (spare->line.peer_lost)
        return true;
    if (spare->hello_s)
        return now_s - spare->hello_s > TUNING.welcome_s;
    return now_s - spare->began_s > (spare->line.stream_lost ? TUNING.refused_s : TUNING.connect_s);
}

static void tend_spare(Client *client, double now_s) {
    Connection *spare = &client->spare;
    // HELLO ends the seated line, so one that still steers is given up only for a whole one.
    bool is_better = client->state != CLIENT_NO_PICTURES ||
                     (spare->line.stream_connected && !spare->line.stream_lost);
    if (spare->line.peer_connected && !spare->hello_s && is_better) {
        spare->hello_s = now_s;
        line_send(&spare->line, WIRE_CHANNEL_RELIABLE,
                  &(WireMessage){.type = WIRE_HELLO, .hello = client->hello});
    }
    if (spare->began_s && !try_has_failed(client, now_s))
        return;
    bool nobody_listens = spare->line.stream_lost && !spare->line.peer_connected;
    bool found_no_game = client->state == CLIENT_JOINING &&
                         (nobody_listens || now_s - client->opened_s > TUNING.join_s);
    if (found_no_game && client->patient) {
        client->state = CLIENT_RETURNING;
    } else if (found_no_game) {
        client->state = CLIENT_FAILED;
        error_set(&client->failure,
                  "no game at %s:%d: check that it is running, the address, and any firewall",
                  client->host, client->address.port);
    } else if (now_s >= client->next_try_s) {
        begin_try(client, now_s);
    } else {
        hang_up(spare);
    }
}

// Returns whether the seated line needs no replacing.
static bool judge_seat(Client *client, double now_s) {
    Connection *seated = &client->seated;
    // Once the spare has said HELLO, the old line's end is no news.
    if (!seated->has_seat || client->spare.hello_s)
        return false;
    LinkVerdict verdict =
        health_check(&seated->health, &seated->line, is_owed_a_frame(client, now_s), now_s);
    // A new stream counts as mended only once it has brought a picture.
    bool unproven = client->state == CLIENT_NO_PICTURES && wants_pictures(client) &&
                    !seated->frames.newest_taken;
    if (verdict == HEALTH_NO_ANSWER)
        client->state = CLIENT_RETURNING;
    else
        client->state =
            verdict == HEALTH_NO_STREAM || unproven ? CLIENT_NO_PICTURES : CLIENT_JOINED;
    return verdict == HEALTH_GOOD;
}

static void send_state(Client *client, const WireMessage *message, double now_s) {
    line_send(&client->seated.line, WIRE_CHANNEL_STATE, message);
    client->spoke_s = now_s;
}

static void tend_stand(Client *client, double now_s) {
    Connection *seated = &client->seated;
    if (seated->has_ticket) {
        seated->has_ticket = false;
        client->ticket = seated->ticket;
        client->at_stand = client->has_ticket = true;
        wishes_hear_ticket(&client->wishes, client->ticket.wish);
    } else if (!client->wishes.has_ticket && seated->first_status_s &&
               client->status_s - seated->first_status_s > TUNING.no_stand_s) {
        client->at_stand = false;
    }
    const WireWish *wish = wishes_due(&client->wishes, now_s);
    if (wish)
        send_state(client, &(WireMessage){.type = WIRE_WISH, .wish = *wish}, now_s);
    else if (client->at_stand && now_s - client->spoke_s > TUNING.alive_s)
        send_state(client, &(WireMessage){.type = WIRE_ALIVE}, now_s);
}

static void take_turn(Client *client, double wait_s) {
    line_wait_for_any((ClientLink *[]){&client->seated.line, &client->spare.line}, 2, wait_s);
    double now_s = clock_seconds();
    hear_packets(client, &client->seated, now_s);
    hear_packets(client, &client->spare, now_s);
    if (client->state == CLIENT_FAILED)
        return;
    if (client->spare.has_seat)
        take_seat(client);
    else if (client->state == CLIENT_GAME_CLOSED)
        hang_up(&client->seated);
    tend_stand(client, now_s);
    if (judge_seat(client, now_s))
        hang_up(&client->spare);
    else
        tend_spare(client, now_s);
}

static bool take_message(Client *client, double now_s, WireMessage *message) {
    if (client->event_count) {
        *message = (WireMessage){.type = WIRE_EVENT, .event = pop_event(client)};
    } else if (client->has_ticket) {
        *message = (WireMessage){.type = WIRE_TICKET, .ticket = client->ticket};
        client->has_ticket = false;
    } else if (client->has_status) {
        *message = (WireMessage){.type = WIRE_STATUS, .status = client->status};
        client->has_status = false;
    } else if (frames_take(&client->seated.frames, &client->seated.line.streamed, now_s, message)) {
        client->counts.frames++;
        client->counts.png_bytes += message->frame.png_size;
    } else {
        return false;
    }
    return true;
}

bool client_next(Client *client, double wait_s, WireMessage *message) {
    frames_release(&client->seated.frames, &client->seated.line.streamed);
    const ClientState state = client->state;
    const uint32_t notices = client->counts.notices;
    const double deadline_s = clock_seconds() + wait_s;
    for (bool waited = false; client->state != CLIENT_FAILED; waited = true) {
        double now_s = clock_seconds();
        if (take_message(client, now_s, message))
            return true;
        if (client->state != state || client->counts.notices != notices ||
            (waited && now_s >= deadline_s))
            break;
        double until_s = fmin(deadline_s, now_s + TUNING.service_s);
        if (client->seated.frames.due_s)
            until_s = fmin(until_s, client->seated.frames.due_s);
        take_turn(client, fmax(0, until_s - now_s));
    }
    return false;
}

void client_acknowledge(Client *client, uint32_t frame_number) {
    client->seated.frames.newest_acknowledged = frame_number;
    line_send_on_stream(&client->seated.line,
                        &(WireMessage){.type = WIRE_ACK, .frame_number = frame_number});
}

void client_set_view(Client *client, WireView view) {
    client->view = view;
    line_send_on_stream(&client->seated.line, &(WireMessage){.type = WIRE_VIEW, .view = view});
}

void client_set_language(Client *client, const char *language) {
    snprintf(client->hello.language, sizeof client->hello.language, "%s", language);
}

WireInput *client_input(Client *client) {
    return &client->input;
}

uint32_t client_send_input(Client *client) {
    if (!client->seated.has_seat || client->seated.line.peer_lost)
        return 0;
    client->input.sequence++;
    send_state(client, &(WireMessage){.type = WIRE_INPUT, .input = client->input}, clock_seconds());
    return client->input.sequence;
}

bool client_wish(Client *client, WireWishKind kind, const char *text, const WireStroke *stroke) {
    return wishes_add(&client->wishes, kind, text, stroke);
}

int client_wishes_waiting(const Client *client) {
    return client->wishes.count;
}

const WireTicket *client_ticket(const Client *client) {
    return client->at_stand ? &client->ticket : NULL;
}

void client_fetch_photo(Client *client, uint32_t score) {
    char path[32];
    snprintf(path, sizeof path, "/photo/%u.png", score);
    ENetAddress http = {client->address.host, (enet_uint16)(client->address.port + 1)};
    download_start(&client->photo, http, path, clock_seconds());
}

bool client_take_photo(Client *client, WireReader *png) {
    return download_continue(&client->photo, clock_seconds(), png);
}

ClientState client_state(const Client *client) {
    return client->state;
}

const char *client_news(const Client *client) {
    return client->state == CLIENT_FAILED ? client->failure.text : NEWS[client->state];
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
