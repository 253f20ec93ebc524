// The serving end of the link: phones join with a code, send input and receive pictures, over
// ENet and TCP or from a browser. Its own threads hold the sockets and the encoder, so no call
// here waits for the network. Call these functions from one thread.
#pragma once

#include "core/error.h"
#include "server/addresses.h"
#include "server/arrivals.h"
#include "server/routes.h"
#include "server/tap.h"

enum { SERVER_DEFAULT_PORT = WIRE_DEFAULT_PORT, SERVER_USUAL_SEATS = 8, SERVER_MAX_PHONES = 256 };

typedef struct Server Server;

// What a restarted game needs, to give a phone its seat back.
typedef struct {
    PhoneId id;
    WireToken token;
    uint32_t address; // in network byte order
} ServerSeat;

typedef struct {
    const char *bind_address;       // NULL: every interface
    const char *advertised_address; // for the QR code and the certificate; NULL: the likeliest
    bool prefers_cable;             // to Wi-Fi, for the address that phones are given
    uint32_t last_address;          // a stand's, from its last run, in network byte order; or 0
    int port;                       // ENet and frames; HTTP is port + 1, HTTPS port + 2
    bool may_move_port;             // to others, where those are taken
    const char *code;               // NULL: a random one
    const char *page_folder;
    const char *data_folder;      // keeps the certificate
    FaultInjector fault_injector; // optional
    Tap tap;                      // optional
    // Nonzero: listen only on loopback, from this port up, behind a relay that holds the real ones.
    int hidden_port;
    // Up to SERVER_MAX_PHONES; 0 for SERVER_USUAL_SEATS. With more than usual, a newcomer to a full
    // game takes a seat that is not kept, from the address that has most.
    int seat_count;
    // Seats from an earlier run. They start vanished and kept, and new ids count on from theirs.
    const ServerSeat *returning;
    int returning_count;
    // Paths that the caller answers, each with all that lies under it: "/board" also takes
    // "/board/scores". The list ends with NULL, and may be NULL.
    const char *const *routes;
    WireBytes logo_png; // served as /logo.png; may be empty. It must outlive the host
} ServerConfig;

// A part of a picture, in pixels from its bottom left. All zeros is the whole.
typedef struct {
    int x, y, width, height;
} ServerRegion;

// What a phone sees of a picture, and the size that it is scaled to.
typedef struct {
    ServerRegion crop;
    int width, height;
} ServerFit;

typedef struct {
    PhoneId id;
    WireInput input;     // the newest; all finite and in range; sequence 0 until one arrives
    double silent_s;     // since that input, or since joining
    double unheard_s;    // since any message
    double round_trip_s; // lately, from a frame's sending to its ACK; 0 until it is known
    WireWish wish;       // the one with the highest number; that is 0 until one arrives
    uint32_t address;    // of its last hello, in network byte order
    WireToken token;
    char language[WIRE_MAX_LANGUAGE_SIZE + 1];
    WireView view;
    bool wants_picture;
    bool in_browser;
    bool watches;        // as in its ServerCare. All who do get one region
    ServerRegion region; // for the game to set: what its pictures are cut from
} ServerPhone;

// RGBA rows, bottom row first, as OpenGL reads them.
typedef struct {
    uint8_t *pixels;
    int width, height;
} ServerPicture;

// On failure returns NULL and sets `exit_status`: bad settings, or a port that is in use.
Server *server_start(const ServerConfig *config, Error *error, int *exit_status);
// Says goodbye to the phones, joins the threads and frees the host. Accepts NULL.
void server_stop(Server *server);

// Call it every frame. It takes up any change of address, and prints `Join: URL` on standard output
// the first time and whenever that changes. Returns whether the four below may have changed.
bool server_announce(Server *server);

// http://ADDRESS:PORT/?code=CODE
const char *server_join_url(const Server *server);
const char *server_address(const Server *server);
const Addresses *server_addresses(const Server *server);
const char *server_code(const Server *server);
// The first of the three that it listens on.
int server_port(const Server *server);

// How far the phone that tried most recently has got.
Arrival server_last_arrival(Server *server);

// A snapshot of the joined phones, oldest first. Returns their count.
int server_phones(Server *server, ServerPhone phones[SERVER_MAX_PHONES]);

// The most that is used of `whole` for this phone, so that a game can read back no more. It then
// gives that as the phone's region.
ServerFit server_fit_picture(const ServerPhone *phone, ServerRegion whole);

// Lends a buffer to read the window into, and takes it back. The newest picture wins; each phone
// that has room for one gets it cropped and scaled to its own shape. `phones` is the snapshot
// whose inputs the picture reflects; it may leave out those that watch.
ServerPicture server_begin_picture(Server *server, int width, int height);
void server_submit_picture(Server *server, const ServerPhone *phones, int phone_count);

// The newest wins; call them every frame. A watcher's leave with the next server_phones.
void server_set_status(Server *server, PhoneId phone, const WireStatus *status);
void server_set_ticket(Server *server, PhoneId phone, const WireTicket *ticket);
void server_send_event(Server *server, PhoneId phone, WireEvent event);

typedef struct {
    bool kept;    // its seat is neither forgotten nor given away, however long it is silent
    bool watches; // it gets a few small pictures and statuses, which cost the player nothing
} ServerCare;

// Every new phone starts with neither.
void server_set_care(Server *server, PhoneId phone, ServerCare care);

// The oldest request for one of the routes, if any waits. Each must get one answer.
bool server_take_request(Server *server, RouteRequest *request);
void server_answer(Server *server, const RouteRequest *request, const RouteAnswer *answer);
