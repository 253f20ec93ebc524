#include "host/host.h"

#include "base/file.h"
#include "base/log.h"
#include "base/paths.h"
#include "host/browser.h"
#include "host/encoder.h"
#include "host/lookout.h"
#include "host/native.h"

#include <string.h>

struct Host {
    Gate gate;
    Network network;
    char join_url[64 + 3 * WIRE_MAX_CODE_SIZE];
    bool announced;
    Arrivals *arrivals;
    Phones *phones;
    Inbox *inbox;
    Encoder *encoder;
    Native *native;
    Browser *browser;
    Lookout *lookout;
};

static void write_join_url(Host *host) {
    static const char UNRESERVED[] =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-._~";
    char *at = host->join_url, *end = at + sizeof host->join_url;
    at += snprintf(at, (size_t)(end - at), "http://%s:%d/?code=", host_address(host),
                   host->network.port + 1);
    for (const char *c = host->gate.code; *c; c++)
        at += snprintf(at, (size_t)(end - at), strchr(UNRESERVED, *c) ? "%c" : "%%%02X",
                       (unsigned char)*c);
}

static bool create_browser(Host *host, const HostConfig *config, Error *error) {
    if (!file_exists(paths_format("%s/index.html", config->page_folder).text))
        log_warning("%s: the phone's page is missing, so no browser can join: build the game again",
                    config->page_folder);
    Certificate certificate;
    if (certificate_obtain(&certificate, config->data_folder, &host->network.addresses, error))
        host->browser = browser_create(host->phones, host->arrivals, host->inbox, &host->network,
                                       &certificate, config->page_folder, config->logo_png, error);
    certificate_destroy(&certificate);
    return host->browser != NULL;
}

static bool start(Host *host, const HostConfig *config, Error *error, int *exit_status) {
    if (!network_open(&host->network, config, error, exit_status))
        return false;
    if (host_port(host) != config->port)
        log_warning("ports %d to %d are not all free, so the game listens on %d to %d",
                    config->port, config->port + 2, host_port(host), host_port(host) + 2);
    *exit_status = EXIT_CHECK_FAILED;
    host->network.limits = network_afford_limits(config->seat_count > HOST_USUAL_SEATS);
    write_join_url(host);
    host->arrivals = arrivals_create(config->tap);
    host->phones =
        phones_create(&host->gate, (uint16_t)(host_port(host) + 2), arrivals_tap(host->arrivals));
    phones_set_meddler(host->phones, config->meddler);
    phones_set_seats(host->phones, config->seat_count, config->returning, config->returning_count);
    host->inbox = inbox_create(config->routes);
    host->encoder = encoder_create(host->phones);
    host->native = native_create(host->phones, &host->network, error);
    if (host->native && create_browser(host, config, error) &&
        encoder_start(host->encoder, error) && native_start(host->native, error) &&
        browser_start(host->browser, error))
        host->lookout = lookout_start(&host->network, host->browser, config->data_folder, error);
    return host->lookout != NULL;
}

Host *host_start(const HostConfig *config, Error *error, int *exit_status) {
    Gate gate;
    if (!gate_init(&gate, config->code, error)) {
        *exit_status = EXIT_BAD_INPUT;
        return NULL;
    }
    Host *host = memory_zeroed(1, sizeof *host);
    host->gate = gate;
    int failure_status;
    if (start(host, config, error, &failure_status))
        return host;
    *exit_status = failure_status;
    host_stop(host);
    return NULL;
}

void host_stop(Host *host) {
    if (!host)
        return;
    // These two go first, as they call on the transports.
    lookout_stop(host->lookout);
    encoder_destroy(host->encoder);
    if (host->phones)
        phones_close(host->phones);
    native_destroy(host->native);
    browser_destroy(host->browser);
    inbox_destroy(host->inbox);
    phones_destroy(host->phones);
    arrivals_destroy(host->arrivals);
    network_close(&host->network);
    free(host);
}

bool host_announce(Host *host) {
    Addresses *addresses = &host->network.addresses;
    uint32_t old_number = addresses->items[0].number;
    bool first = !host->announced, was_offline = addresses->offline;
    if (!lookout_take_change(host->lookout, addresses) && !first)
        return false;
    host->announced = true;
    if (addresses->offline && (first || !was_offline))
        log_warning("no network that a phone could reach: %s",
                    host->network.choice.bound ? "reconnect the one that --bind names"
                                               : "join a Wi-Fi network, or start a hotspot");
    if (first || addresses->items[0].number != old_number) {
        write_join_url(host);
        printf("Join: %s\n", host->join_url);
        fflush(stdout);
    }
    return true;
}

const char *host_join_url(const Host *host) {
    return host->join_url;
}

const char *host_address(const Host *host) {
    return host->network.addresses.items[0].text;
}

const Addresses *host_addresses(const Host *host) {
    return &host->network.addresses;
}

Arrival host_last_arrival(Host *host) {
    return arrivals_latest(host->arrivals);
}

const char *host_code(const Host *host) {
    return host->gate.code;
}

int host_port(const Host *host) {
    return host->network.port;
}

int host_phones(Host *host, HostPhone phones[HOST_MAX_PHONES]) {
    return phones_snapshot(host->phones, phones);
}

HostPicture host_begin_picture(Host *host, int width, int height) {
    return encoder_lend(host->encoder, width, height);
}

void host_submit_picture(Host *host, const HostPhone *phones, int phone_count) {
    encoder_submit(host->encoder, phones, phone_count);
}

void host_set_status(Host *host, PhoneId phone, const WireStatus *status) {
    phones_set_status(host->phones, phone, status);
}

void host_send_event(Host *host, PhoneId phone, WireEvent event) {
    phones_add_event(host->phones, phone, event);
}

void host_set_ticket(Host *host, PhoneId phone, const WireTicket *ticket) {
    phones_set_ticket(host->phones, phone, ticket);
}

void host_set_care(Host *host, PhoneId phone, HostCare care) {
    phones_set_care(host->phones, phone, care);
}

bool host_take_request(Host *host, RouteRequest *request) {
    return inbox_take_request(host->inbox, request);
}

void host_answer(Host *host, const RouteRequest *request, const RouteAnswer *answer) {
    inbox_answer(host->inbox, request->number, answer);
}
