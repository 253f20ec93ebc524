// Asks Linux's firewall tools for their rules, and says whether a phone gets through them.
#include "app/doctor/checks.h"
#include "app/doctor/rules.h"
#include "protocol/discovery.h"

#include <stdio.h>
#include <string.h>
#include <sys/wait.h>

enum { MAX_LISTING_SIZE = 16 << 20, SHELL_NOT_FOUND = 127 };

// The tools are in folders that an ordinary user's PATH often lacks.
#define QUIETLY(command) "PATH=$PATH:/usr/sbin:/sbin; " command " 2>/dev/null </dev/null"

typedef struct {
    char *text; // NULL where the command failed
    bool installed;
} Listing;

static Listing list(const char *command) {
    FILE *output = popen(command, "r");
    if (!output)
        return (Listing){0};
    char *text = memory_zeroed(MAX_LISTING_SIZE + 1, 1);
    size_t size = fread(text, 1, MAX_LISTING_SIZE, output);
    int status = pclose(output);
    if (status == 0 && size < MAX_LISTING_SIZE)
        return (Listing){text, true};
    free(text);
    return (Listing){NULL, !WIFEXITED(status) || WEXITSTATUS(status) != SHELL_NOT_FOUND};
}

static bool succeeds(const char *command) {
    Listing listing = list(command);
    bool succeeded = listing.text != NULL;
    free(listing.text);
    return succeeded;
}

static bool mentions(Listing listing, const char *text) {
    return listing.text && strstr(listing.text, text);
}

typedef enum { TOOL_UFW, TOOL_FIREWALLD, TOOL_NFTABLES, TOOL_IPTABLES } Tool;

static const char *const TOOL_NAMES[] = {"ufw", "firewalld", "nftables", "iptables"};

static void advise_opening(Tool tool, int port) {
    int last = port + 2, search = DISCOVERY_PORT;
    if (tool == TOOL_UFW) {
        doctor_advise("sudo ufw allow %d:%d/tcp", port, last);
        doctor_advise("sudo ufw allow %d,%d/udp", search, port);
    } else if (tool == TOOL_FIREWALLD) {
        doctor_advise("sudo firewall-cmd --add-port=%d-%d/tcp --add-port=%d/udp --add-port=%d/udp",
                      port, last, search, port);
    } else if (tool == TOOL_NFTABLES) {
        doctor_advise("With the table and input chain that `sudo nft list chains` shows:");
        doctor_advise("sudo nft insert rule inet filter input tcp dport %d-%d accept", port, last);
        doctor_advise("sudo nft insert rule inet filter input udp dport '{ %d, %d }' accept",
                      search, port);
    } else {
        doctor_advise("sudo iptables -I INPUT -p tcp --dport %d:%d -j ACCEPT", port, last);
        doctor_advise("sudo iptables -I INPUT -p udp -m multiport --dports %d,%d -j ACCEPT", search,
                      port);
    }
}

typedef struct {
    Listing nftables, iptables, legacy;
} Listings;

// Sets `tool` to the one whose rules are likeliest to drop it.
static Match drops(const Listings *listings, const Packet *packet, Tool *tool) {
    Match worst = MATCH_NO;
    FirewallRules rules = {0};
    if (listings->nftables.text) {
        bool understood =
            nftables_read(&rules, listings->nftables.text, packet, listings->iptables.text != NULL);
        worst = match_either(rules_drop(&rules), understood ? MATCH_NO : MATCH_MAYBE);
        *tool = mentions(listings->nftables, "\"firewalld\"") ? TOOL_FIREWALLD : TOOL_NFTABLES;
    }
    const Listing others[] = {listings->iptables, listings->legacy};
    for (int i = 0; i < COUNT_OF(others); i++) {
        iptables_read(&rules, others[i].text ? others[i].text : "", packet);
        Match dropped = rules_drop(&rules);
        if (dropped > worst)
            *tool = mentions(others[i], "-j ufw-") ? TOOL_UFW : TOOL_IPTABLES;
        worst = match_either(worst, dropped);
    }
    return worst;
}

// Returns false where every port is open.
static bool report_closed_ports(Doctor *doctor, const Listings *listings) {
    const Address *address = &doctor->addresses.items[0];
    int port = doctor->link->port;
    const Packet packets[] = {{address, "tcp", port},
                              {address, "tcp", port + 1},
                              {address, "tcp", port + 2},
                              {address, "udp", DISCOVERY_PORT},
                              {address, "udp", port}};
    for (Match sought = MATCH_YES; sought != MATCH_NO; sought--) {
        char closed[COUNT_OF(packets) * sizeof " 65535/tcp"] = "";
        Tool culprit = TOOL_NFTABLES;
        for (int i = 0; i < COUNT_OF(packets); i++) {
            Tool tool = TOOL_NFTABLES;
            if (drops(listings, &packets[i], &tool) != sought)
                continue;
            culprit = tool;
            size_t used = strlen(closed);
            snprintf(closed + used, sizeof closed - used, " %d/%s", packets[i].port,
                     packets[i].protocol);
        }
        if (!closed[0])
            continue;
        doctor_say(doctor, sought == MATCH_YES ? HEALTH_WRONG : HEALTH_NOTE,
                   "%s %s%s. To open them:", TOOL_NAMES[culprit],
                   sought == MATCH_YES ? "blocks" : "may block", closed);
        advise_opening(culprit, port);
        return true;
    }
    return false;
}

// These two say whether they are on to anybody, though not what they let through.
static void report_unreadable(Doctor *doctor, bool any_installed) {
    bool ufw = succeeds(QUIETLY("grep -qx ENABLED=yes /etc/ufw/ufw.conf"));
    if (ufw || succeeds(QUIETLY("firewall-cmd --state"))) {
        Tool tool = ufw ? TOOL_UFW : TOOL_FIREWALLD;
        doctor_say(doctor, HEALTH_NOTE, "%s is on, and only root can read its rules",
                   TOOL_NAMES[tool]);
        doctor_advise("Run this again with sudo to check them. To open the ports:");
        advise_opening(tool, doctor->link->port);
        return;
    }
    doctor_say(doctor, HEALTH_NOTE, "cannot tell: %s",
               any_installed ? "only root can read the rules. Run this again with sudo."
                             : "neither nft nor iptables is installed.");
    doctor_advise("A firewall must let in TCP %d to %d, and UDP %d and %d.", doctor->link->port,
                  doctor->link->port + 2, DISCOVERY_PORT, doctor->link->port);
}

void check_firewall(Doctor *doctor) {
    if (!doctor->addresses.items[0].reachable)
        return;
    // Listing the legacy tables would create them, so that is done only where they exist.
    Listings listings = {
        list(QUIETLY("nft -j list ruleset")), list(QUIETLY("iptables -S")),
        list(QUIETLY("grep -qsx filter /proc/net/ip_tables_names && iptables-legacy -S"))};
    if (!listings.nftables.text && !listings.iptables.text)
        report_unreadable(doctor, listings.nftables.installed || listings.iptables.installed);
    else if (!report_closed_ports(doctor, &listings))
        doctor_say(doctor, HEALTH_OK, "no input rule%s blocks the game's ports on %s",
                   listings.nftables.text ? "" : " of iptables",
                   doctor->addresses.items[0].interface);
    free(listings.nftables.text);
    free(listings.iptables.text);
    free(listings.legacy.text);
}
