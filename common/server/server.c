#include "server/server.h"

#include "core/file.h"
#include "core/log.h"
#include "platform/paths.h"
#include "server/address_watcher.h"
#include "server/native/native.h"
#include "server/stream/encoder.h"
#include "server/stream/scale.h"
#include "server/stream/spectator_frames.h"
#include "server/web/browser.h"

#include <string.h>

struct Server {
    JoinCode join_code;
    Network network;
    char join_url[64 + 3 * WIRE_MAX_CODE_SIZE];
    bool announced;
    Arrivals *arrivals;
    Phones *phones;
    RouteQueue *route_queue;
    Encoder *encoder;
    Native *native;
    Browser *browser;
    AddressWatcher *address_watcher;
};

static void write_join_url(Server *server) {
    static const char UNRESERVED[] =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-._~";
    char *at = server->join_url, *end = at + sizeof server->join_url;
    at += snprintf(at, (size_t)(end - at), "http://%s:%d/?code=", server_address(server),
                   server->network.port + 1);
    for (const char *c = server->join_code.code; *c; c++)
        at += snprintf(at, (size_t)(end - at), strchr(UNRESERVED, *c) ? "%c" : "%%%02X",
                       (unsigned char)*c);
}

static bool create_browser(Server *server, const ServerConfig *config, Error *error) {
    if (!file_exists(paths_format("%s/index.html", config->page_folder).text))
        log_warning("%s: the phone's page is missing, so no browser can join: build the game again",
                    config->page_folder);
    Certificate certificate;
    if (certificate_obtain(&certificate, config->data_folder, &server->network.addresses, error))
        server->browser =
            browser_create(server->phones, server->arrivals, server->route_queue, &server->network,
                           &certificate, config->page_folder, config->logo_png, error);
    certificate_destroy(&certificate);
    return server->browser != NULL;
}

static bool start(Server *server, const ServerConfig *config, Error *error, int *exit_status) {
    if (!network_open(&server->network, config, error, exit_status))
        return false;
    if (server_port(server) != config->port)
        log_warning("ports %d to %d are not all free, so the game listens on %d to %d",
                    config->port, config->port + 2, server_port(server), server_port(server) + 2);
    *exit_status = EXIT_CHECK_FAILED;
    server->network.limits = network_afford_limits(config->seat_count > SERVER_USUAL_SEATS);
    write_join_url(server);
    server->arrivals = arrivals_create(config->tap);
    server->phones = phones_create(&server->join_code, (uint16_t)(server_port(server) + 2),
                                   arrivals_tap(server->arrivals));
    phones_set_fault_injector(server->phones, config->fault_injector);
    phones_set_seats(server->phones, config->seat_count, config->returning,
                     config->returning_count);
    server->route_queue = route_queue_create(config->routes);
    server->encoder = encoder_create(server->phones);
    server->native = native_create(server->phones, &server->network, error);
    if (server->native && create_browser(server, config, error) &&
        encoder_start(server->encoder, error) && native_start(server->native, error) &&
        browser_start(server->browser, error))
        server->address_watcher =
            address_watcher_start(&server->network, server->browser, config->data_folder, error);
    return server->address_watcher != NULL;
}

Server *server_start(const ServerConfig *config, Error *error, int *exit_status) {
    JoinCode join_code;
    if (!join_code_init(&join_code, config->code, error)) {
        *exit_status = EXIT_BAD_INPUT;
        return NULL;
    }
    Server *server = memory_zeroed(1, sizeof *server);
    server->join_code = join_code;
    int failure_status;
    if (start(server, config, error, &failure_status))
        return server;
    *exit_status = failure_status;
    server_stop(server);
    return NULL;
}

void server_stop(Server *server) {
    if (!server)
        return;
    // These two go first, as they call on the transports.
    address_watcher_stop(server->address_watcher);
    encoder_destroy(server->encoder);
    if (server->phones)
        phones_close(server->phones);
    native_destroy(server->native);
    browser_destroy(server->browser);
    route_queue_destroy(server->route_queue);
    phones_destroy(server->phones);
    arrivals_destroy(server->arrivals);
    network_close(&server->network);
    free(server);
}

bool server_announce(Server *server) {
    Addresses *addresses = &server->network.addresses;
    uint32_t old_number = addresses->items[0].number;
    bool first = !server->announced, was_offline = addresses->offline;
    if (!address_watcher_take_change(server->address_watcher, addresses) && !first)
        return false;
    server->announced = true;
    if (addresses->offline && (first || !was_offline))
        log_warning("no network that a phone could reach: %s",
                    server->network.choice.bound ? "reconnect the one that --bind names"
                                                 : "join a Wi-Fi network, or start a hotspot");
    if (first || addresses->items[0].number != old_number) {
        write_join_url(server);
        printf("Join: %s\n", server->join_url);
        fflush(stdout);
    }
    return true;
}

const char *server_join_url(const Server *server) {
    return server->join_url;
}

const char *server_address(const Server *server) {
    return server->network.addresses.items[0].text;
}

const Addresses *server_addresses(const Server *server) {
    return &server->network.addresses;
}

Arrival server_last_arrival(Server *server) {
    return arrivals_latest(server->arrivals);
}

const char *server_code(const Server *server) {
    return server->join_code.code;
}

int server_port(const Server *server) {
    return server->network.port;
}

int server_phones(Server *server, ServerPhone phones[SERVER_MAX_PHONES]) {
    return phones_snapshot(server->phones, phones);
}

ServerFit server_fit_picture(const ServerPhone *phone, ServerRegion whole) {
    return scale_fit(whole, phone->watches ? spectator_frames_source(whole) : phone->view, 1);
}

ServerPicture server_begin_picture(Server *server, int width, int height) {
    return encoder_lend(server->encoder, width, height);
}

void server_submit_picture(Server *server, const ServerPhone *phones, int phone_count) {
    encoder_submit(server->encoder, phones, phone_count);
}

void server_set_status(Server *server, PhoneId phone, const WireStatus *status) {
    phones_set_status(server->phones, phone, status);
}

void server_send_event(Server *server, PhoneId phone, WireEvent event) {
    phones_add_event(server->phones, phone, event);
}

void server_set_ticket(Server *server, PhoneId phone, const WireTicket *ticket) {
    phones_set_ticket(server->phones, phone, ticket);
}

void server_set_care(Server *server, PhoneId phone, ServerCare care) {
    phones_set_care(server->phones, phone, care);
}

bool server_take_request(Server *server, RouteRequest *request) {
    return route_queue_take_request(server->route_queue, request);
}

void server_answer(Server *server, const RouteRequest *request, const RouteAnswer *answer) {
    route_queue_answer(server->route_queue, request->number, answer);
}
