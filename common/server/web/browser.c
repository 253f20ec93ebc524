#include "server/web/browser.h"

#include "platform/clock.h"
#include "platform/threads.h"
#include "server/eviction.h"
#include "server/web/web.h"

#include "platform/libc.h"
#include "platform/sockets.h"
#include <openssl/err.h>
#include <openssl/ssl.h>
#include <string.h>

enum {
    SPARE_CONNECTIONS = 32, // for the listeners, and those that are being closed
    MAX_HEADER_SIZE = 4096,
    IDLE_TIMEOUT_S = 10,
    FAREWELL_US = 600 * 1000,
    MOST_EMPTY_TURNS = 8,
    EMPTY_TURN_REST_US = 500,
    LARGEST_WRITE = 1 << 18, // libwebsockets would otherwise send a frame 4 kB at a time
};

static const char SOCKET_PATH[] = "/link/socket";

struct Browser {
    Web web;
    Thread thread;
    struct lws_context *context;
    struct lws_vhost *vhost;
    const Certificate *certificate; // only while being created
    SSL_CTX *tls;
    _Atomic(Certificate *) renewed;
    struct lws *https_listener;
    int capacity;
    Occupant occupants[NETWORK_MOST_WEB]; // a connection's opaque data points at its own
    struct lws *connections[NETWORK_MOST_WEB];
    lws_sorted_usec_list_t farewell_timer;
    bool farewell_over;
    int empty_turns; // in a row: those with no callback
};

static void wake(void *context) {
    const Browser *browser = context;
    lws_cancel_service(browser->context);
}

static bool use_certificate(const Browser *browser, const Certificate *certificate) {
    return SSL_CTX_use_cert_and_key(browser->tls, certificate->leaf, certificate->key,
                                    certificate->chain, 1) == 1;
}

static void discard_certificate(Certificate *certificate) {
    if (certificate)
        certificate_destroy(certificate);
    free(certificate);
}

void browser_replace_certificate(Browser *browser, Certificate *certificate) {
    Certificate *moved = memory_zeroed(1, sizeof *moved);
    *moved = *certificate;
    *certificate = (Certificate){0};
    discard_certificate(atomic_exchange(&browser->renewed, moved));
}

static void take_up_renewed_certificate(Browser *browser) {
    Certificate *renewed = atomic_exchange(&browser->renewed, NULL);
    if (renewed)
        use_certificate(browser, renewed);
    discard_certificate(renewed);
}

static void forget_occupant(struct lws *wsi) {
    Occupant *occupant = lws_get_opaque_user_data(wsi);
    if (occupant)
        *occupant = (Occupant){0};
    lws_set_opaque_user_data(wsi, NULL);
}

// Returns the place that is now free, or -1. Closed through libwebsockets, the connection would
// linger until its peer closed too; shut down, it goes at the next turn.
static int turn_one_out(Browser *browser) {
    int place = eviction_choose_leaver(browser->occupants, browser->capacity);
    if (place >= 0) {
        socket_shut_down(lws_get_socket_fd(browser->connections[place]), true);
        forget_occupant(browser->connections[place]);
    }
    return place;
}

static int find_room(Browser *browser) {
    for (int place = 0; place < browser->capacity; place++) {
        if (!browser->occupants[place].present)
            return place;
    }
    return turn_one_out(browser);
}

// One virtual host serves both ports; the listener decides whether a connection speaks TLS.
static void accept_connection(Browser *browser, struct lws *listener) {
    bool secure = listener == browser->https_listener;
    Endpoint peer;
    int socket = socket_accept(lws_get_socket_fd(listener), &peer);
    uint32_t address = peer.address;
    if (socket < 0 && socket_is_starved()) {
        lws_rx_flow_control(listener, 0);
        lws_set_timer_usecs(listener, NETWORK_REST_MS * LWS_US_PER_MS);
    }
    if (socket < 0)
        return;
    if (secure) {
        take_up_renewed_certificate(browser);
        arrivals_note_secure_connection(browser->web.arrivals, address);
    }
    int place = find_room(browser);
    Occupant *occupant = &browser->occupants[place];
    *occupant = (Occupant){.present = true, .address = address, .since_s = clock_seconds()};
    browser->connections[place] = lws_adopt_descriptor_vhost_via_info(&(lws_adopt_desc_t){
        .vh = browser->vhost,
        .type = LWS_ADOPT_SOCKET | LWS_ADOPT_HTTP | (secure ? LWS_ADOPT_ALLOW_SSL : 0),
        .fd = {.sockfd = socket},
        .opaque = occupant});
    occupant->present = browser->connections[place] != NULL;
}

// False for a connection that was turned out, or that says too much.
static bool may_speak(Occupant *occupant) {
    if (!occupant)
        return false;
    occupant->since_s = clock_seconds();
    return rate_limit_take(&occupant->allowance, CONNECTION_RATE, occupant->since_s);
}

static bool is_socket_request(struct lws *wsi, const char *upgrade) {
    char path[sizeof SOCKET_PATH + 1];
    return strcasecmp(upgrade, "websocket") == 0 &&
           lws_hdr_copy(wsi, path, sizeof path, WSI_TOKEN_GET_URI) > 0 &&
           strcmp(path, SOCKET_PATH) == 0;
}

// Returns false to close the connection.
static bool handle(Browser *browser, struct lws *wsi, enum lws_callback_reasons reason, void *user,
                   void *in, size_t size) {
    Web *web = &browser->web;
    WebConnection *connection = user;
    Occupant *occupant = lws_get_opaque_user_data(wsi);
    switch (reason) {
    case LWS_CALLBACK_OPENSSL_LOAD_EXTRA_SERVER_VERIFY_CERTS:
        browser->tls = user;
        return use_certificate(browser, browser->certificate);
    case LWS_CALLBACK_WSI_DESTROY:
        forget_occupant(wsi);
        return true;
    case LWS_CALLBACK_RAW_ADOPT: // what libwebsockets makes of the method CONNECT
    case LWS_CALLBACK_RAW_RX:
        return false;
    case LWS_CALLBACK_RAW_RX_FILE:
        accept_connection(browser, wsi);
        return true;
    case LWS_CALLBACK_EVENT_WAIT_CANCELLED:
        route_requests_hand_out_replies(web);
        web_wake(web, NULL);
        return true;
    case LWS_CALLBACK_HTTP:
        return connection && may_speak(occupant) && requests_answer(web, connection, wsi, in);
    case LWS_CALLBACK_HTTP_BODY:
        return !connection || route_requests_receive(connection, in, size);
    case LWS_CALLBACK_HTTP_BODY_COMPLETION:
        return !connection || route_requests_submit(web, connection);
    case LWS_CALLBACK_HTTP_WRITEABLE:
        if (connection && connection->role == WEB_ROUTED)
            return route_requests_send(web, connection);
        return !connection || requests_finish_poll(web, connection);
    case LWS_CALLBACK_HTTP_CONFIRM_UPGRADE:
        return is_socket_request(wsi, in);
    case LWS_CALLBACK_ESTABLISHED:
        web_begin(connection, wsi, WAY_WEBSOCKET);
        lws_set_timeout(wsi, PENDING_TIMEOUT_USER_OK, IDLE_TIMEOUT_S);
        return true;
    case LWS_CALLBACK_RECEIVE:
        if (!may_speak(occupant) || !websocket_receive(web, connection, in, size))
            return false;
        occupant->seated = connection->caller.seat.visit != 0;
        return true;
    case LWS_CALLBACK_SERVER_WRITEABLE:
        return websocket_send(web, connection);
    case LWS_CALLBACK_TIMER:
        if (!occupant)
            lws_rx_flow_control(wsi, 1); // a listener's rest is over
        if (connection && connection->role != WEB_IDLE) {
            connection->alive_due = true;
            lws_callback_on_writable(wsi);
        }
        return true;
    case LWS_CALLBACK_CLOSED:
    case LWS_CALLBACK_CLOSED_HTTP:
    case LWS_CALLBACK_HTTP_DROP_PROTOCOL:
    case LWS_CALLBACK_WS_SERVER_DROP_PROTOCOL:
        if (connection) {
            route_requests_end(web, connection);
            web_set_role(web, connection, WEB_IDLE);
        }
        return true;
    default:
        return true;
    }
}

static int callback(struct lws *wsi, enum lws_callback_reasons reason, void *user, void *in,
                    size_t size) {
    Browser *browser = wsi ? lws_context_user(lws_get_context(wsi)) : NULL;
    if (browser)
        browser->empty_turns = 0;
    bool stays = !browser || handle(browser, wsi, reason, user, in, size);
    ERR_clear_error(); // or OpenSSL would blame the next TLS call on this thread for it
    return stays ? 0 : -1;
}

static const struct lws_protocols PROTOCOLS[] = {
    {.name = "korokoro",
     .callback = callback,
     .per_session_data_size = sizeof(WebConnection),
     .rx_buffer_size = WIRE_MAX_REQUEST_SIZE,
     .tx_packet_size = LARGEST_WRITE},
    {0},
};

static void end_farewell(lws_sorted_usec_list_t *timer) {
    Browser *browser = lws_container_of(timer, Browser, farewell_timer);
    browser->farewell_over = true;
    wake(browser);
}

// libwebsockets does not read a connection whose request is held, so one that closes or says more
// wakes it at once, again and again, until it is answered.
static bool take_turn(Browser *browser) {
    if (++browser->empty_turns > MOST_EMPTY_TURNS)
        clock_sleep(EMPTY_TURN_REST_US * 1e-6);
    return lws_service(browser->context, 0) >= 0;
}

static void run(void *context) {
    Browser *browser = context;
    while (!browser->thread.stopping && take_turn(browser))
        continue;
    web_wake(&browser->web, NULL);
    lws_sul_schedule(browser->context, 0, &browser->farewell_timer, end_farewell, FAREWELL_US);
    // A page that is between two polls has no connection waiting, but will have in a moment.
    bool between_polls = clock_seconds() - browser->web.poll_answered_s < FAREWELL_US * 1e-6;
    while ((browser->web.waiting || between_polls) && !browser->farewell_over && take_turn(browser))
        continue;
    lws_sul_cancel(&browser->farewell_timer);
}

// The listeners are ours because libwebsockets cannot say why a bind failed. It closes what it
// adopts, so it gets a copy.
static struct lws *watch_listener(Browser *browser, int listener) {
    int copy = socket_copy(listener);
    if (copy < 0)
        return NULL;
    return lws_adopt_descriptor_vhost(browser->vhost, LWS_ADOPT_RAW_FILE_DESC,
                                      (lws_sock_file_fd_type){.sockfd = copy}, PROTOCOLS[0].name,
                                      NULL);
}

Browser *browser_create(Phones *phones, Arrivals *arrivals, RouteQueue *route_queue,
                        const Network *network, const Certificate *certificate,
                        const char *page_folder, WireBytes logo_png, Error *error) {
    Browser *browser = memory_zeroed(1, sizeof *browser);
    browser->web = (Web){.phones = phones,
                         .arrivals = arrivals,
                         .route_queue = route_queue,
                         .page_folder = paths_format("%s", page_folder),
                         .logo_png = logo_png};
    browser->certificate = certificate;
    browser->capacity = network->limits.web;
    lws_set_log_level(0, NULL);
    const struct lws_context_creation_info settings = {
        .port = CONTEXT_PORT_NO_LISTEN_SERVER,
        .protocols = PROTOCOLS,
        .options = LWS_SERVER_OPTION_DO_SSL_GLOBAL_INIT | LWS_SERVER_OPTION_EXPLICIT_VHOSTS |
                   LWS_SERVER_OPTION_CREATE_VHOST_SSL_CTX | LWS_SERVER_OPTION_DISABLE_OS_CA_CERTS,
        .alpn = "http/1.1",
        .fd_limit_per_thread = (unsigned)browser->capacity + SPARE_CONNECTIONS,
        .max_http_header_data = MAX_HEADER_SIZE,
        .timeout_secs_ah_idle = IDLE_TIMEOUT_S,
        .timeout_secs = IDLE_TIMEOUT_S,
        .keepalive_timeout = IDLE_TIMEOUT_S,
        .gid = -1,
        .uid = -1,
        .user = browser,
    };
    browser->context = lws_create_context(&settings);
    browser->vhost = browser->context ? lws_create_vhost(browser->context, &settings) : NULL;
    browser->certificate = NULL;
    if (browser->vhost && watch_listener(browser, network->http))
        browser->https_listener = watch_listener(browser, network->https);
    if (!browser->https_listener) {
        error_set(error,
                  "libwebsockets cannot serve the phone's page: check that it was built with "
                  "OpenSSL, and any " CERTIFICATE_OWN_FILE " in the data folder");
        browser_destroy(browser);
        return NULL;
    }
    phones_set_wake_up(phones, TRANSPORT_BROWSER, (WakeUp){wake, browser});
    route_queue_set_wake_up(route_queue, (WakeUp){wake, browser});
    return browser;
}

bool browser_start(Browser *browser, Error *error) {
    return thread_start(&browser->thread, run, browser) || error_of_system(error, "start a thread");
}

void browser_destroy(Browser *browser) {
    if (!browser)
        return;
    if (browser->context) {
        browser->thread.stopping = true;
        wake(browser);
        thread_join(&browser->thread);
        lws_context_destroy(browser->context);
    }
    discard_certificate(browser->renewed);
    LIST_FREE(browser->web.outgoing);
    free(browser);
}
