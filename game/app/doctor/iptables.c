// Reads `iptables -S`, which is also where ufw's rules are.
#include "app/doctor/rules.h"

#include <stdio.h>
#include <string.h>

typedef struct {
    char text[256];
} RuleWord;

// Empty at the end of the line. Quotes hold a word together.
static RuleWord next_word(const char **at) {
    RuleWord word = {""};
    size_t length = 0;
    const char *c = *at + strspn(*at, " ");
    for (bool quoted = false; *c && *c != '\n' && (quoted || *c != ' '); c++) {
        if (*c == '"')
            quoted = !quoted;
        c += *c == '\\' && c[1];
        if (length < sizeof word.text - 1)
            word.text[length++] = *c;
    }
    *at = c;
    return word;
}

static bool is(const RuleWord *word, const char *text) {
    return strcmp(word->text, text) == 0;
}

static ChainName name_chain(const RuleWord *word) {
    ChainName name;
    snprintf(name.text, sizeof name.text, "iptables %.100s", word->text);
    return name;
}

// 22,80,1000:2000
static Match match_ports(const Packet *packet, PacketField field, const char *list) {
    Match match = MATCH_NO;
    for (char *end;; list = end + 1) {
        PortSpan span;
        span.low = span.high = (uint32_t)strtoul(list, &end, 10);
        if (*end == ':')
            span.high = (uint32_t)strtoul(end + 1, &end, 10);
        match = match_either(match, match_span(packet, field, span));
        if (*end != ',')
            return *end ? MATCH_MAYBE : match;
    }
}

static Match match_subnet(const Packet *packet, PacketField field, RuleWord *value) {
    char *slash = strchr(value->text, '/');
    if (slash)
        *slash = '\0';
    PortSpan span;
    return span_of_subnet(value->text, slash ? (int)strtol(slash + 1, NULL, 10) : 32, &span)
               ? match_span(packet, field, span)
               : MATCH_MAYBE;
}

static Match match_option(const Packet *packet, const RuleWord *option, const char **at) {
    const char *before = *at;
    RuleWord value = next_word(at);
    if (value.text[0] == '-' || is(&value, "!")) {
        *at = before; // an option with no value
        return MATCH_MAYBE;
    }
    if (is(option, "-m") || is(option, "--comment"))
        return MATCH_YES;
    if (is(option, "-p"))
        return match_if(is(&value, packet->protocol));
    if (is(option, "-i"))
        return match_name(packet->address->interface, value.text, '+');
    if (is(option, "-s") || is(option, "-d"))
        return match_subnet(packet, is(option, "-s") ? FIELD_SOURCE : FIELD_DESTINATION, &value);
    if (is(option, "--dport") || is(option, "--dports"))
        return match_ports(packet, FIELD_PORT, value.text);
    if (is(option, "--sport") || is(option, "--sports"))
        return match_ports(packet, FIELD_SOURCE_PORT, value.text);
    if (is(option, "--ctstate") || is(option, "--state"))
        return match_if(strstr(value.text, "NEW"));
    if (is(option, "--dst-type"))
        return match_if(strstr(value.text, "LOCAL"));
    return MATCH_MAYBE;
}

// A target such as LOG reads as a jump to an empty chain, which is what it amounts to.
static FirewallVerdict verdict_of(const RuleWord *target) {
    static const struct {
        const char *name;
        FirewallVerdict verdict;
    } TARGETS[] = {{"ACCEPT", VERDICT_ACCEPT},
                   {"DROP", VERDICT_DROP},
                   {"REJECT", VERDICT_DROP},
                   {"RETURN", VERDICT_RETURN},
                   {"NFQUEUE", VERDICT_UNKNOWN}};
    for (int i = 0; i < COUNT_OF(TARGETS); i++) {
        if (is(target, TARGETS[i].name))
            return TARGETS[i].verdict;
    }
    return VERDICT_JUMP;
}

static Rule read_rule(const Packet *packet, const RuleWord *chain, const char **at) {
    Rule rule = {.chain = name_chain(chain), .match = MATCH_YES};
    bool negated = false;
    for (RuleWord word = next_word(at); word.text[0]; word = next_word(at)) {
        if (is(&word, "-j") || is(&word, "-g")) {
            RuleWord target = next_word(at);
            rule.verdict = is(&word, "-g") ? VERDICT_GOTO : verdict_of(&target);
            rule.target = name_chain(&target);
            break;
        }
        if (word.text[0] == '-') {
            Match match = match_option(packet, &word, at);
            rule.match = match_both(rule.match, negated ? match_not(match) : match);
        }
        negated = is(&word, "!");
    }
    return rule;
}

void iptables_read(FirewallRules *rules, const char *listing, const Packet *packet) {
    for (const char *at = listing; *at; at += *at == '\n') {
        RuleWord command = next_word(&at), chain = next_word(&at);
        if (is(&command, "-A")) {
            Rule rule = read_rule(packet, &chain, &at);
            LIST_PUSH(rules->rules, rule);
        } else if (is(&command, "-P") && is(&chain, "INPUT")) {
            RuleWord policy = next_word(&at);
            LIST_PUSH(rules->entrances, (Entrance){name_chain(&chain), is(&policy, "DROP")});
        }
        at += strcspn(at, "\n");
    }
}
