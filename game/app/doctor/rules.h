// Works out what a firewall's rules do with a phone's first packet. A rule that is not understood
// may match or not, and both ways are followed, so the answer can be "either" but is not a guess.
#pragma once

#include "core/memory.h"
#include "server/addresses.h"

typedef struct {
    const Address *address; // it comes to this, from anywhere in its subnet
    const char *protocol;   // "tcp" or "udp"
    int port;
} Packet;

typedef enum { MATCH_NO, MATCH_MAYBE, MATCH_YES } Match;

typedef enum {
    VERDICT_NONE,
    VERDICT_ACCEPT,
    VERDICT_DROP,
    VERDICT_RETURN,
    VERDICT_JUMP,
    VERDICT_GOTO,
    VERDICT_UNKNOWN,
} FirewallVerdict;

typedef struct {
    char text[160];
} ChainName;

typedef struct {
    ChainName chain, target;
    Match match;
    FirewallVerdict verdict;
} Rule;

// A chain that every arriving packet enters.
typedef struct {
    ChainName chain;
    bool drops_the_rest;
} Entrance;

// As they apply to one packet. Starts zeroed.
typedef struct {
    LIST(Rule) rules;
    LIST(Entrance) entrances;
} FirewallRules;

// Each adds a listing's rules: `iptables -S`, or `nft -j list ruleset`. The second returns false
// where the text is no ruleset, and can pass over the chain that iptables shows better.
void iptables_read(FirewallRules *rules, const char *listing, const Packet *packet);
bool nftables_read(FirewallRules *rules, const char *listing, const Packet *packet,
                   bool skips_iptables);

// Whether the packet is dropped. Frees the rules.
Match rules_drop(FirewallRules *rules);

// For the two readers.

typedef struct {
    uint32_t low, high;
} PortSpan;

typedef enum { FIELD_SOURCE, FIELD_DESTINATION, FIELD_SOURCE_PORT, FIELD_PORT } PacketField;

// Whether the packet's field lies in the span. Addresses are in host byte order.
Match match_span(const Packet *packet, PacketField field, PortSpan span);
// False where `address` is not IPv4.
bool span_of_subnet(const char *address, int prefix_bits, PortSpan *span);
// A pattern that ends in `wildcard` matches by its start.
Match match_name(const char *name, const char *pattern, char wildcard);

static inline Match match_if(bool condition) {
    return condition ? MATCH_YES : MATCH_NO;
}
static inline Match match_not(Match match) {
    return (Match)(MATCH_YES - match);
}
static inline Match match_both(Match a, Match b) {
    return a < b ? a : b;
}
static inline Match match_either(Match a, Match b) {
    return a > b ? a : b;
}
