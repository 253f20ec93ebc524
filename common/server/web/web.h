// What the browser transport's files share. All of it belongs to that one thread.
#pragma once

#include "platform/paths.h"
#include "server/route_queue.h"

#include <libwebsockets.h>

// A waiting connection hears something this often, so the page can tell quiet from dead.
enum { WEB_ALIVE_US = 1000 * 1000 };

typedef enum {
    WEB_IDLE,
    WEB_POLL,           // a request that is held until there is mail
    WEB_SOCKET_UNTRIED, // gets the next frame, as a trial
    WEB_SOCKET_ON_TRIAL,
    WEB_SOCKET_PROVEN, // its frame was acknowledged, so it gets all the mail
    WEB_ROUTED,        // a request for one of the caller's routes
} WebRole;

// Each field is set only for its own step, in this order.
typedef struct {
    RouteRequest *request; // while its body is coming
    uint32_t number;       // while the route queue or the caller has it
    QueuedReply *reply;
    size_t sent_size;
} RouteExchange;

// libwebsockets allocates one for each request or WebSocket, zeroed.
typedef struct WebConnection {
    struct WebConnection *next;
    struct lws *wsi;
    WebRole role;
    Caller caller;
    bool alive_due;
    RouteExchange exchange;
    uint8_t received[WIRE_MAX_REQUEST_SIZE];
    size_t received_size;
} WebConnection;

typedef struct {
    Phones *phones;
    Arrivals *arrivals;
    RouteQueue *route_queue;
    Path page_folder;
    WireBytes logo_png;     // borrowed; empty for none
    WebConnection *waiting; // all whose role is not WEB_IDLE
    double poll_answered_s;
    WireBytes outgoing;
} Web;

// Sets who the connection is, before its first message.
void web_begin(WebConnection *connection, struct lws *wsi, Way way);
void web_set_role(Web *web, WebConnection *connection, WebRole role);

// The kinds of mail that this connection should carry now.
int web_mail_kinds(const Web *web, const WebConnection *connection);
// Asks for a turn to write on each connection that has mail: all, or only one seat's.
void web_wake(Web *web, const Seat *only);

// Empties the outgoing bytes, but for the room that libwebsockets needs in front.
WireBytes *web_start_message(Web *web);
size_t web_message_size(const Web *web);
bool web_write_message(Web *web, struct lws *wsi, enum lws_write_protocol kind);
// The status line and the headers, the usual ones too. The body is not looked at.
bool web_write_head(struct lws *wsi, const RouteAnswer *answer, const char *referrer_policy);

void route_requests_hand_out_replies(Web *web);
// Frees what the connection's routed request holds, if it has one.
void route_requests_end(Web *web, WebConnection *connection);

// Each returns false to close the connection.
bool requests_answer(Web *web, WebConnection *connection, struct lws *wsi, const char *path);
bool requests_finish_poll(Web *web, WebConnection *connection);
bool route_requests_begin(Web *web, WebConnection *connection, const char *path);
bool route_requests_receive(WebConnection *connection, const void *bytes, size_t size);
bool route_requests_submit(Web *web, WebConnection *connection);
bool route_requests_send(Web *web, WebConnection *connection);
bool websocket_receive(Web *web, WebConnection *connection, const void *bytes, size_t size);
bool websocket_send(Web *web, WebConnection *connection);
