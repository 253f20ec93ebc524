#include "app/doctor/rules.h"

#include <arpa/inet.h>
#include <string.h>

enum { MAX_DEPTH = 16, FIRST_UNPRIVILEGED_PORT = 1024 };
enum { FATE_ACCEPTED = 1, FATE_DROPPED = 2, FATE_RETURNED = 4, FATE_ANY = 7 };

Match match_span(const Packet *packet, PacketField field, PortSpan span) {
    uint32_t own = ntohl(packet->address->number), mask = ntohl(packet->address->netmask);
    const PortSpan fields[] = {[FIELD_SOURCE] = {own & mask, own | ~mask},
                               [FIELD_DESTINATION] = {own, own},
                               [FIELD_SOURCE_PORT] = {FIRST_UNPRIVILEGED_PORT, UINT16_MAX},
                               [FIELD_PORT] = {(uint32_t)packet->port, (uint32_t)packet->port}};
    PortSpan possible = fields[field];
    if (possible.high < span.low || possible.low > span.high)
        return MATCH_NO;
    return possible.low >= span.low && possible.high <= span.high ? MATCH_YES : MATCH_MAYBE;
}

bool span_of_subnet(const char *address, int prefix_bits, PortSpan *span) {
    uint32_t number;
    if (!address || inet_pton(AF_INET, address, &number) != 1 || prefix_bits < 0 ||
        prefix_bits > 32)
        return false;
    uint32_t hosts = (uint32_t)((1ULL << (32 - prefix_bits)) - 1);
    *span = (PortSpan){ntohl(number) & ~hosts, ntohl(number) | hosts};
    return true;
}

Match match_name(const char *name, const char *pattern, char wildcard) {
    size_t length = strlen(pattern);
    if (length && pattern[length - 1] == wildcard)
        return match_if(strncmp(name, pattern, length - 1) == 0);
    return match_if(strcmp(name, pattern) == 0);
}

// The FATE_ bits that are possible.
static int follow(const FirewallRules *rules, const ChainName *chain, int depth) {
    static const int FATES[] = {[VERDICT_ACCEPT] = FATE_ACCEPTED,
                                [VERDICT_DROP] = FATE_DROPPED,
                                [VERDICT_RETURN] = FATE_RETURNED,
                                [VERDICT_UNKNOWN] = FATE_ACCEPTED | FATE_DROPPED};
    if (depth > MAX_DEPTH)
        return FATE_ANY;
    int fates = 0;
    LIST_EACH (rule, rules->rules) {
        if (rule->match == MATCH_NO || rule->verdict == VERDICT_NONE ||
            strcmp(rule->chain.text, chain->text) != 0)
            continue;
        bool jumps = rule->verdict == VERDICT_JUMP;
        int fate = jumps || rule->verdict == VERDICT_GOTO ? follow(rules, &rule->target, depth + 1)
                                                          : FATES[rule->verdict];
        bool comes_back = jumps && (fate & FATE_RETURNED);
        fates |= jumps ? fate & ~FATE_RETURNED : fate;
        if (rule->match == MATCH_YES && !comes_back)
            return fates;
    }
    return fates | FATE_RETURNED;
}

Match rules_drop(FirewallRules *rules) {
    Match dropped = MATCH_NO;
    LIST_EACH (entrance, rules->entrances) {
        int fates = follow(rules, &entrance->chain, 0);
        if (fates & FATE_RETURNED)
            fates |= entrance->drops_the_rest ? FATE_DROPPED : FATE_ACCEPTED;
        if (fates & FATE_DROPPED)
            dropped = match_either(dropped, fates & FATE_ACCEPTED ? MATCH_MAYBE : MATCH_YES);
    }
    LIST_FREE(rules->rules);
    LIST_FREE(rules->entrances);
    return dropped;
}
