// A native phone's end of the link, in the wire's own terms; korokoro_client.h is its public face.
// It joins a game, sends input, and receives frames, status and events. Once it has joined it
// never gives up on a lost game. It has no thread, so all of its work is done inside client_next;
// call that often, from one thread.
#pragma once

#include "core/error.h"
#include "protocol/codec.h"

typedef struct Client Client;

typedef struct {
    const char *host; // a name or an IPv4 address
    int port;
    const char *code;
    WireView view;
    WireToken token; // from client_token, to return to that seat; zeros otherwise
    bool patient;    // a game that is not there at first is waited for, like one that was lost
} ClientConfig;

typedef enum {
    CLIENT_JOINING,
    CLIENT_JOINED,
    CLIENT_NO_PICTURES, // input still gets through, while TCP is made again
    CLIENT_RETURNING,   // the game does not answer
    CLIENT_GAME_CLOSED, // it said goodbye; the next one at this address will be joined
    CLIENT_FAILED,      // final: client_failure says why
} ClientState;

typedef struct {
    uint32_t frames, notices;
    uint64_t png_bytes;
    uint32_t welcomes; // one for joining, and one for each return
} ClientCounts;

// Starts joining. Returns NULL where the host's name is unknown.
Client *client_open(const ClientConfig *config, Error *error);
// Gives up the seat, so that the game need not wait for this phone.
void client_leave(Client *client);
// Without client_leave, the game holds the seat for a while. Accepts NULL.
void client_close(Client *client);

// Gives the next FRAME, STATUS, EVENT or TICKET. Returns false when `wait_s` has passed, or sooner
// when the state or the counts have changed. A frame's bytes last until the next call.
bool client_next(Client *client, double wait_s, WireMessage *message);

// Call it once a frame is shown. The game sends no more than two ahead.
void client_acknowledge(Client *client, uint32_t frame_number);
void client_set_view(Client *client, WireView view);
// For status messages, from the next HELLO on.
void client_set_language(Client *client, const char *language);

// The state to edit and send. The game sets its counters on joining, so only add to them.
WireInput *client_input(Client *client);
// Sends it under the next sequence number, and returns that; zero with no seat. Send at least
// every 100 ms, even with no change.
uint32_t client_send_input(Client *client);

// It is sent once the game is known to be a stand. Returns false when too many wait.
bool client_wish(Client *client, WireWishKind kind, const char *text, const WireStroke *stroke);
int client_wishes_waiting(const Client *client);
// The newest, or NULL where the game is not known to be a stand.
const WireTicket *client_ticket(const Client *client);

// Starts to fetch a result's picture. The second returns true once, with no bytes on a failure;
// they last until the next fetch.
void client_fetch_photo(Client *client, uint32_t score);
bool client_take_photo(Client *client, WireReader *png);

ClientState client_state(const Client *client);
// What is happening, as a line for a person; empty while joined.
const char *client_news(const Client *client);
const Error *client_failure(const Client *client);
WireToken client_token(const Client *client);
ClientCounts client_counts(const Client *client);
