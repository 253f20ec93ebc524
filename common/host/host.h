// The serving end of the link: phones join with a code, send input and receive pictures, over
// ENet and TCP or from a browser. Its own threads hold the sockets and the encoder, so no call
// here waits for the network. Call these functions from one thread.
#pragma once

#include "base/error.h"
#include "host/addresses.h"
#include "host/arrivals.h"
#include "host/routes.h"
#include "host/tap.h"

enum { HOST_DEFAULT_PORT = WIRE_DEFAULT_PORT, HOST_USUAL_SEATS = 8, HOST_MAX_PHONES = 256 };

typedef struct Host Host;

// What a restarted game needs, to give a phone its seat back.
typedef struct {
    PhoneId id;
    WireToken token;
    uint32_t address; // in network byte order
} HostSeat;

typedef struct {
    const char *bind_address;       // NULL: every interface
    const char *advertised_address; // for the QR code and the certificate; NULL: the likeliest
    bool is_stand;                  // it prefers a cable, and keeps its address while that is up
    uint32_t last_address;          // a stand's, from its last run, in network byte order; or 0
    int port;                       // ENet and frames; HTTP is port + 1, HTTPS port + 2
    bool may_move_port;             // to others, where those are taken
    const char *code;               // NULL: a random one
    const char *page_folder;
    const char *data_folder; // keeps the certificate
    Meddler meddler;         // optional
    Tap tap;                 // optional
    // Nonzero: listen only on loopback, from this port up, behind a relay that holds the real ones.
    int hidden_port;
    // Up to HOST_MAX_PHONES; 0 for HOST_USUAL_SEATS. With more than usual, a newcomer to a full
    // game takes a seat that is not kept, from the address that has most.
    int seat_count;
    // Seats from an earlier run. They start vanished and kept, and new ids count on from theirs.
    const HostSeat *returning;
    int returning_count;
    // Paths that the caller answers, each with all that lies under it: "/board" also takes
    // "/board/scores". The list ends with NULL, and may be NULL.
    const char *const *routes;
    WireBytes logo_png; // served as /logo.png; may be empty. It must outlive the host
} HostConfig;

// A part of a picture, in pixels from its bottom left. All zeros is the whole.
typedef struct {
    int x, y, width, height;
} HostRegion;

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
    bool wants_picture;
    bool in_browser;
    bool watches;      // as in its HostCare. All who do get one region
    HostRegion region; // for the game to set: what its pictures are cut from
} HostPhone;

// RGBA rows, bottom row first, as OpenGL reads them.
typedef struct {
    uint8_t *pixels;
    int width, height;
} HostPicture;

// On failure returns NULL and sets `exit_status`: bad settings, or a port that is in use.
Host *host_start(const HostConfig *config, Error *error, int *exit_status);
// Says goodbye to the phones, joins the threads and frees the host. Accepts NULL.
void host_stop(Host *host);

// Call it every frame. It takes up any change of address, and prints `Join: URL` on standard output
// the first time and whenever that changes. Returns whether the four below may have changed.
bool host_announce(Host *host);

// http://ADDRESS:PORT/?code=CODE
const char *host_join_url(const Host *host);
const char *host_address(const Host *host);
const Addresses *host_addresses(const Host *host);
const char *host_code(const Host *host);
// The first of the three that it listens on.
int host_port(const Host *host);

// How far the phone that tried most recently has got.
Arrival host_last_arrival(Host *host);

// A snapshot of the joined phones, oldest first. Returns their count.
int host_phones(Host *host, HostPhone phones[HOST_MAX_PHONES]);

// Lends a buffer to read the window into, and takes it back. The newest picture wins; each phone
// that has room for one gets it cropped and scaled to its own shape. `phones` is the snapshot
// whose inputs the picture reflects.
HostPicture host_begin_picture(Host *host, int width, int height);
void host_submit_picture(Host *host, const HostPhone *phones, int phone_count);

// The newest wins; call them every frame. A watcher's leave with the next host_phones.
void host_set_status(Host *host, PhoneId phone, const WireStatus *status);
void host_set_ticket(Host *host, PhoneId phone, const WireTicket *ticket);
void host_send_event(Host *host, PhoneId phone, WireEvent event);

typedef struct {
    bool kept;    // its seat is neither forgotten nor given away, however long it is silent
    bool watches; // it gets a few small pictures and statuses, which cost the player nothing
} HostCare;

// Every new phone starts with neither.
void host_set_care(Host *host, PhoneId phone, HostCare care);

// The oldest request for one of the routes, if any waits. Each must get one answer.
bool host_take_request(Host *host, RouteRequest *request);
void host_answer(Host *host, const RouteRequest *request, const RouteAnswer *answer);
