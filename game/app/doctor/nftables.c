// Reads `nft -j list ruleset`, which is also where firewalld's rules are. See libnftables-json(5).
#include "app/doctor/rules.h"

#include <json.h>
#include <stdio.h>
#include <string.h>

// What a rule looks at in the packet. With neither a word nor a field, it is not understood.
typedef struct {
    Match present; // a UDP packet has no TCP port
    const char *word;
    bool has_field;
    PacketField field;
} Subject;

typedef struct {
    FirewallRules *rules;
    const Packet *packet;
    json_object *items; // all tables, chains, sets and rules
    json_object *rule;  // the one being read
} RuleReader;

static json_object *member(json_object *object, const char *key) {
    json_object *value = NULL;
    json_object_object_get_ex(object, key, &value);
    return value;
}

static bool has(json_object *object, const char *key) {
    return json_object_object_get_ex(object, key, NULL);
}

static const char *text_of(json_object *value) {
    return json_object_is_type(value, json_type_string) ? json_object_get_string(value) : "";
}

static bool says(json_object *object, const char *key, const char *text) {
    return strcmp(text_of(member(object, key)), text) == 0;
}

static size_t length_of(json_object *list) {
    return json_object_is_type(list, json_type_array) ? json_object_array_length(list) : 0;
}

static json_object *item(json_object *list, size_t index) {
    return index < length_of(list) ? json_object_array_get_idx(list, index) : NULL;
}

static ChainName name_in_table(json_object *owner, const char *name) {
    ChainName full;
    snprintf(full.text, sizeof full.text, "%s %s %s", text_of(member(owner, "family")),
             text_of(member(owner, "table")), name);
    return full;
}

static Subject subject_in_header(const Packet *packet, json_object *payload) {
    static const char *const FIELDS[] = {[FIELD_SOURCE] = "saddr",
                                         [FIELD_DESTINATION] = "daddr",
                                         [FIELD_SOURCE_PORT] = "sport",
                                         [FIELD_PORT] = "dport"};
    if (!has(payload, "protocol"))
        return (Subject){.present = MATCH_MAYBE};
    if (says(payload, "protocol", "ether"))
        return (Subject){.present = MATCH_YES};
    Subject subject = {.present = match_if(says(payload, "protocol", "ip") ||
                                           says(payload, "protocol", "th") ||
                                           says(payload, "protocol", packet->protocol))};
    if (says(payload, "field", "protocol"))
        subject.word = packet->protocol;
    for (int field = 0; field < COUNT_OF(FIELDS); field++) {
        if (says(payload, "field", FIELDS[field]))
            return (Subject){subject.present, NULL, true, (PacketField)field};
    }
    return subject;
}

static Subject subject_of(const Packet *packet, json_object *expression) {
    const struct {
        const char *kind, *key, *word;
    } words[] = {{"meta", "iifname", packet->address->interface},
                 {"meta", "iif", packet->address->interface},
                 {"meta", "l4proto", packet->protocol},
                 {"meta", "nfproto", "ipv4"},
                 {"ct", "state", "new"},
                 {"ct", "status", "none"}};
    if (has(expression, "payload"))
        return subject_in_header(packet, member(expression, "payload"));
    for (int i = 0; i < COUNT_OF(words); i++) {
        if (says(member(expression, words[i].kind), "key", words[i].key))
            return (Subject){.present = MATCH_YES, .word = words[i].word};
    }
    return (Subject){.present = MATCH_YES};
}

static bool read_span(json_object *value, PortSpan *span) {
    json_object *range = member(value, "range"), *prefix = member(value, "prefix");
    if (json_object_is_type(value, json_type_int)) {
        span->low = span->high = (uint32_t)json_object_get_int64(value);
        return true;
    }
    if (range) {
        PortSpan first, last;
        if (!read_span(item(range, 0), &first) || !read_span(item(range, 1), &last))
            return false;
        *span = (PortSpan){first.low, last.high};
        return true;
    }
    return span_of_subnet(text_of(prefix ? member(prefix, "addr") : value),
                          prefix ? json_object_get_int(member(prefix, "len")) : 32, span);
}

static json_object *find_set(const RuleReader *reader, const char *name) {
    ChainName wanted = name_in_table(reader->rule, name);
    for (size_t i = 0; i < length_of(reader->items); i++) {
        json_object *set = member(item(reader->items, i), "set");
        if (strcmp(name_in_table(set, text_of(member(set, "name"))).text, wanted.text) == 0)
            return set;
    }
    return NULL;
}

static Match match_one(const RuleReader *reader, Subject subject, json_object *value) {
    PortSpan span;
    if (subject.word && text_of(value)[0])
        return match_name(subject.word, text_of(value), '*');
    return subject.has_field && read_span(value, &span)
               ? match_span(reader->packet, subject.field, span)
               : MATCH_MAYBE;
}

static Match match_any(const RuleReader *reader, Subject subject, json_object *value) {
    json_object *list = has(value, "set") ? member(value, "set") : value;
    if (text_of(value)[0] == '@') {
        json_object *set = find_set(reader, text_of(value) + 1);
        if (!has(set, "elem"))
            return set ? MATCH_NO : MATCH_MAYBE;
        list = member(set, "elem");
    }
    if (!length_of(list))
        return match_one(reader, subject, list);
    Match match = MATCH_NO;
    for (size_t i = 0; i < length_of(list); i++)
        match = match_either(match, match_one(reader, subject, item(list, i)));
    return match;
}

static Match match_comparison(const RuleReader *reader, json_object *comparison) {
    Subject subject = subject_of(reader->packet, member(comparison, "left"));
    Match match = match_any(reader, subject, member(comparison, "right"));
    if (says(comparison, "op", "!="))
        match = match_not(match);
    else if (!says(comparison, "op", "==") && !says(comparison, "op", "in"))
        match = MATCH_MAYBE;
    return match_both(subject.present, match);
}

// Returns false where the statement is no verdict.
static bool add_verdict(const RuleReader *reader, json_object *statement, Match match) {
    static const struct {
        const char *key;
        FirewallVerdict verdict;
    } VERDICTS[] = {{"accept", VERDICT_ACCEPT}, {"drop", VERDICT_DROP}, {"reject", VERDICT_DROP},
                    {"return", VERDICT_RETURN}, {"jump", VERDICT_JUMP}, {"goto", VERDICT_GOTO},
                    {"queue", VERDICT_UNKNOWN}};
    for (int i = 0; i < COUNT_OF(VERDICTS); i++) {
        if (!has(statement, VERDICTS[i].key))
            continue;
        json_object *target = member(member(statement, VERDICTS[i].key), "target");
        LIST_PUSH(reader->rules->rules,
                  (Rule){name_in_table(reader->rule, text_of(member(reader->rule, "chain"))),
                         name_in_table(reader->rule, text_of(target)), match, VERDICTS[i].verdict});
        return true;
    }
    return false;
}

static void add_unknown_verdict(const RuleReader *reader, Match match) {
    ChainName chain = name_in_table(reader->rule, text_of(member(reader->rule, "chain")));
    LIST_PUSH(reader->rules->rules, (Rule){.chain = chain,
                                           .match = match_both(match, MATCH_MAYBE),
                                           .verdict = VERDICT_UNKNOWN});
}

static void add_verdict_map(const RuleReader *reader, json_object *map, Match match) {
    Subject subject = subject_of(reader->packet, member(map, "key"));
    json_object *pairs = member(member(map, "data"), "set");
    match = match_both(match, subject.present);
    if (!pairs)
        add_unknown_verdict(reader, match);
    for (size_t i = 0; i < length_of(pairs); i++)
        add_verdict(reader, item(item(pairs, i), 1),
                    match_both(match, match_one(reader, subject, item(item(pairs, i), 0))));
}

static void read_rule(const RuleReader *reader) {
    json_object *statements = member(reader->rule, "expr");
    Match match = MATCH_YES;
    for (size_t i = 0; i < length_of(statements); i++) {
        json_object *statement = item(statements, i);
        if (has(statement, "match"))
            match = match_both(match, match_comparison(reader, member(statement, "match")));
        else if (has(statement, "vmap"))
            add_verdict_map(reader, member(statement, "vmap"), match);
        else if (has(statement, "xt") && i + 1 == length_of(statements))
            add_unknown_verdict(reader, match); // one of iptables' own targets, such as REJECT
        else if (!add_verdict(reader, statement, match) && !has(statement, "counter") &&
                 !has(statement, "log"))
            match = match_both(match, MATCH_MAYBE);
    }
}

static bool is_entrance(json_object *chain, bool skips_iptables) {
    bool is_iptables = says(chain, "family", "ip") && says(chain, "table", "filter") &&
                       says(chain, "name", "INPUT");
    return says(chain, "hook", "input") && says(chain, "type", "filter") &&
           (says(chain, "family", "ip") || says(chain, "family", "inet")) &&
           !(skips_iptables && is_iptables);
}

bool nftables_read(FirewallRules *rules, const char *listing, const Packet *packet,
                   bool skips_iptables) {
    json_object *root = json_tokener_parse(listing);
    RuleReader reader = {rules, packet, member(root, "nftables"), NULL};
    for (size_t i = 0; i < length_of(reader.items); i++) {
        json_object *chain = member(item(reader.items, i), "chain");
        if (is_entrance(chain, skips_iptables))
            LIST_PUSH(rules->entrances,
                      (Entrance){name_in_table(chain, text_of(member(chain, "name"))),
                                 says(chain, "policy", "drop")});
        reader.rule = member(item(reader.items, i), "rule");
        read_rule(&reader);
    }
    bool understood = reader.items != NULL;
    json_object_put(root);
    return understood;
}
