// What a phone needs on its way in: an address, the ports, the certificate and the page.
#include "app/doctor/checks.h"
#include "core/file.h"
#include "core/memory.h"
#include "platform/disk.h"
#include "platform/interfaces.h"
#include "platform/paths.h"
#include "platform/sockets.h"
#include "protocol/discovery.h"
#include "server/certificate.h"

#include <errno.h>
#include <string.h>

enum { ANSWER_TIMEOUT_MS = 1000, MOST_ANSWERS = 64 };

void check_addresses(Doctor *doctor) {
    const Addresses *addresses = &doctor->addresses;
    const Address *first = &addresses->items[0];
    if (addresses->offline && !ip_is_loopback(first->number)) {
        doctor_say(doctor, HEALTH_WRONG, "no interface that is up has %s", first->text);
        doctor_advise("Connect that network, or leave --bind out.");
    } else if (addresses->offline) {
        doctor_say(doctor, HEALTH_WRONG, "no network that a phone could reach");
        doctor_advise("Join a Wi-Fi network, or start a hotspot. The keyboard works without one.");
    } else if (!first->reachable) {
        doctor_say(doctor, HEALTH_NOTE, "%s is for this computer only", first->text);
        doctor_advise("Leave --bind out to let a phone in.");
    } else {
        doctor_say(doctor, HEALTH_OK, "phones are given %s, %s%s", first->text,
                   *first->interface ? "on " : "which --advertise names", first->interface);
    }
    for (const Address *other = first + 1; other < first + addresses->count; other++) {
        if (!ip_is_loopback(other->number))
            doctor_advise("%s %s, on %s%s. To use it: --advertise %s",
                          other->reachable ? "Also" : "Passed over", other->text, other->interface,
                          other->reachable ? "" : ", as virtual or link-local", other->text);
    }
}

// Both destinations are this machine's own, so nothing reaches the network.
static bool game_is_running(const Doctor *doctor, uint32_t bound) {
    int asker = socket_listen((SocketConfig){SOCKET_UDP, .broadcasts = true}, (Endpoint){0});
    if (asker < 0)
        return false;

    uint8_t bytes[DISCOVERY_QUERY_SIZE];
    discovery_write_query(bytes, 0);
    const uint32_t destinations[] = {ip_of(127, 255, 255, 255), bound};
    for (int i = 0; i < (!bound || doctor->addresses.offline ? 1 : COUNT_OF(destinations)); i++)
        socket_send(asker, bytes, sizeof bytes, &(Endpoint){destinations[i], DISCOVERY_PORT});
    bool found = false;
    SocketWatch watched = {asker, .wanted = SOCKET_READABLE};
    for (int i = 0; i < MOST_ANSWERS && !found && sockets_wait(&watched, 1, ANSWER_TIMEOUT_MS);
         i++) {
        DiscoveryReply reply;
        int size = socket_receive(asker, bytes, sizeof bytes, NULL);
        found = size > 0 && discovery_read_reply(bytes, (size_t)size, &reply) &&
                reply.port == doctor->link->port;
    }
    socket_close(asker);
    return found;
}

void check_ports(Doctor *doctor) {
    int port = doctor->link->port, status;
    Network network;
    Error error;
    bool opened = network_open(&network, doctor->link, &error, &status);
    network_close(&network);
    if (opened && network.port == port)
        doctor_say(doctor, HEALTH_OK, "%d to %d are free", port, port + 2);
    else if ((opened || status == EXIT_CHECK_FAILED) &&
             game_is_running(doctor, network.choice.bound))
        doctor_say(doctor, HEALTH_OK, "%d to %d belong to a game that is running", port, port + 2);
    else if (opened)
        doctor_say(doctor, HEALTH_NOTE, "%d to %d are not all free, so the game would use %d to %d",
                   port, port + 2, network.port, network.port + 2);
    else
        doctor_say(doctor, HEALTH_WRONG, "%s", error.text);

    int searches = network_share_port(network.choice.bound, DISCOVERY_PORT);
    if (searches >= 0) {
        socket_close(searches);
    } else if (errno == EADDRINUSE) {
        doctor_say(doctor, HEALTH_NOTE, "another program has UDP port %d", DISCOVERY_PORT);
        doctor_advise("korokoro-remote cannot search for this game: give it the address.");
    }
}

void check_wifi(Doctor *doctor) {
    const Address *address = &doctor->addresses.items[0];
    if (!address->reachable || !*address->interface)
        return;
    doctor_say(doctor, HEALTH_NOTE,
               "two faults cannot be seen from here. If the page does not open:");
    doctor_advise("Wrong subnet: the phone's address, in its Wi-Fi settings, should lie");
    doctor_advise("from %s to %s. If not, join this computer's network.",
                  address_from_number(address->number & address->netmask).text,
                  address_from_number(address->number | ~address->netmask).text);
    doctor_advise("Client isolation: guest, hotel and campus Wi-Fi keep devices apart.");
    doctor_advise("Use a hotspot or your own router, and turn the phone's mobile data off.");
}

// Whether the folder can be written, or made.
static bool can_keep_files(const char *folder) {
    Path path = paths_format("%s", folder);
    while (disk_entry(path.text).type == DISK_NOTHING) {
        char *slash = strrchr(path.text, '/');
        if (errno != ENOENT || !slash || slash == path.text)
            return errno == ENOENT && disk_is_writable(slash ? "/" : ".");
        *slash = '\0';
    }
    return file_is_folder(path.text) && disk_is_writable(path.text);
}

static void report_own_certificate(Doctor *doctor, const char *path, CertificateState state) {
    if (state == CERTIFICATE_GOOD) {
        doctor_say(doctor, HEALTH_OK, "%s is used", path);
    } else if (state == CERTIFICATE_FOR_OTHER_ADDRESS) {
        doctor_say(doctor, HEALTH_NOTE, "%s does not name this computer's addresses", path);
        doctor_advise("Phones that scan the QR code will still be warned.");
    } else {
        doctor_say(doctor, HEALTH_WRONG, "%s %s", path,
                   state == CERTIFICATE_DAMAGED
                       ? "does not hold an unencrypted key and its certificate, as PEM"
                       : "is out of date, or will be within a week");
        doctor_advise("Replace it, or remove it so that the game makes its own.");
    }
}

void check_certificate(Doctor *doctor) {
    static const char *const REASONS[] = {[CERTIFICATE_MISSING] = "there is none yet",
                                          [CERTIFICATE_DAMAGED] = "it cannot be read",
                                          [CERTIFICATE_OUT_OF_DATE] = "it is out of date",
                                          [CERTIFICATE_FOR_OTHER_ADDRESS] =
                                              "it is for another address"};
    const char *folder = doctor->link->data_folder;
    Path own = paths_format("%s/" CERTIFICATE_OWN_FILE, folder),
         kept = paths_format("%s/" CERTIFICATE_FILE, folder);
    CertificateState state = certificate_examine(own.text, &doctor->addresses);
    if (state != CERTIFICATE_MISSING) {
        report_own_certificate(doctor, own.text, state);
        return;
    }
    state = certificate_examine(kept.text, &doctor->addresses);
    if (state == CERTIFICATE_GOOD) {
        doctor_say(doctor, HEALTH_OK, "in date, and names %s", doctor->addresses.items[0].text);
    } else if (can_keep_files(folder)) {
        doctor_say(doctor, HEALTH_OK, "%s; the game will make one in %s", REASONS[state], folder);
    } else {
        doctor_say(doctor, HEALTH_WRONG, "%s, and %s cannot be written", REASONS[state], folder);
        doctor_advise("Phones will be warned after every start: pass a writable --data-dir.");
    }
}

void check_page(Doctor *doctor) {
    const char *folder = doctor->link->page_folder;
    if (file_is_regular(paths_format("%s/index.html", folder).text))
        doctor_say(doctor, HEALTH_OK, "the phone's page is in place");
    else
        doctor_say(doctor, HEALTH_WRONG, "%s has no index.html: build the game again", folder);
}
