// Names the Linux firewall that is on, and the commands that open the game's ports in it. Windows
// and macOS ask the user instead, so there it says what to answer.
#include "app/doctor/checks.h"

#include "core/memory.h"
#include "platform/host.h"
#include "platform/paths.h"
#include "platform/process.h"
#include "protocol/discovery.h"

static void advise_ufw(int port) {
    doctor_advise("sudo ufw allow %d:%d/tcp", port, port + 2);
    doctor_advise("sudo ufw allow %d,%d/udp", DISCOVERY_PORT, port);
}

static void advise_firewalld(int port) {
    doctor_advise("sudo firewall-cmd --add-port=%d-%d/tcp --add-port=%d/udp --add-port=%d/udp",
                  port, port + 2, DISCOVERY_PORT, port);
}

static void advise_iptables(int port) {
    doctor_advise("sudo iptables -I INPUT -p tcp --dport %d:%d -j ACCEPT", port, port + 2);
    doctor_advise("sudo iptables -I INPUT -p udp -m multiport --dports %d,%d -j ACCEPT",
                  DISCOVERY_PORT, port);
}

static void advise_nftables(int port) {
    doctor_advise("With the table and input chain that `sudo nft list chains` shows:");
    doctor_advise("sudo nft insert rule inet filter input tcp dport %d-%d accept", port, port + 2);
    doctor_advise("sudo nft insert rule inet filter input udp dport '{ %d, %d }' accept",
                  DISCOVERY_PORT, port);
}

// The first two keep their rules in the last two, and say that they are on even without root.
static const struct {
    const char *name, *succeeds_if_on;
    void (*advise)(int port);
} FIREWALLS[] = {
    {"ufw", "grep -qx ENABLED=yes /etc/ufw/ufw.conf || iptables -S INPUT | grep -q ufw-",
     advise_ufw},
    {"firewalld", "firewall-cmd --state || nft list tables | grep -q firewalld", advise_firewalld},
    {"iptables", "iptables -S INPUT | grep -qv '^-P INPUT ACCEPT'", advise_iptables},
    // An empty INPUT chain is what iptables leaves on a machine that only runs containers.
    {"nftables",
     "nft list chains | grep -A1 'chain ' | sed '/chain INPUT /,+1d' | grep -q 'hook input'",
     advise_nftables},
};

static bool succeeds(const char *command) {
    // The tools are in folders that an ordinary user's PATH often lacks.
    Path script = paths_format("PATH=$PATH:/usr/sbin:/sbin; %s", command);
    Process shell;
    process_start(&shell, &(ProcessConfig){
                              .arguments = (const char *[]){"/bin/sh", "-c", script.text, NULL}});
    process_finish(&shell);
    return shell.exit_status == 0;
}

static void advise_windows(Doctor *doctor) {
    doctor_say(doctor, HEALTH_NOTE, "Windows asks once whether Korokoro may use the network.");
    doctor_advise(
        "Tick both private and public networks: a hotspot or a new Wi-Fi counts as public.");
    doctor_advise("If that was cancelled, open Windows Security, Firewall, \"Allow an app through");
    doctor_advise("firewall\", and tick both boxes beside Korokoro. It needs an administrator.");
}

static void advise_macos(Doctor *doctor) {
    doctor_say(doctor, HEALTH_NOTE, "macOS may ask whether korokoro can accept connections.");
    doctor_advise("Allow it. Later, that is in System Settings, Network, Firewall, Options.");
    doctor_advise("Allow your terminal under Privacy & Security, Local Network, too.");
}

void check_firewall(Doctor *doctor) {
    if (!doctor->addresses.items[0].reachable)
        return;
    if (host_system() != HOST_LINUX) {
        (host_system() == HOST_WINDOWS ? advise_windows : advise_macos)(doctor);
        return;
    }
    int port = doctor->link->port;
    for (int i = 0; i < COUNT_OF(FIREWALLS); i++) {
        if (succeeds(FIREWALLS[i].succeeds_if_on)) {
            doctor_say(doctor, HEALTH_NOTE,
                       "%s is on. If the page does not open, open its ports:", FIREWALLS[i].name);
            FIREWALLS[i].advise(port);
            return;
        }
    }
    if (succeeds("nft list chains || iptables -S INPUT")) {
        doctor_say(doctor, HEALTH_OK, "none is on");
        return;
    }
    doctor_say(doctor, HEALTH_NOTE, "cannot tell: %s",
               succeeds("command -v nft || command -v iptables")
                   ? "only root can read the rules. Run this again with sudo."
                   : "neither nft nor iptables is installed.");
    doctor_advise("A firewall must let in TCP %d to %d, and UDP %d and %d.", port, port + 2,
                  DISCOVERY_PORT, port);
}
