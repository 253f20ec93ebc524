#include "house/house_rules.h"

#include "base/memory.h"

#include <string.h>
#include <strings.h>

const char *const HOUSE_TOUR_LEVELS[HOUSE_TOUR_LENGTH] = {"desk-3min", "room-3min", "garden-3min",
                                                          "town-3min"};

const char *house_rules_level(const HouseRules *rules, int round) {
    return strcmp(rules->level, HOUSE_TOUR) == 0 ? HOUSE_TOUR_LEVELS[round % HOUSE_TOUR_LENGTH]
                                                 : rules->level;
}

const char *house_rules_check_wifi_name(const char *name) {
    return strlen(name) <= 32 ? NULL : "at most 32 bytes, as a network's name does";
}

// WPA's passphrase, or the key itself.
const char *house_rules_check_wifi_password(const char *password) {
    size_t size = strlen(password);
    bool is_key = size == 64 && strspn(password, "0123456789abcdefABCDEF") == size;
    return is_key || (size >= 8 && size <= 63)
               ? NULL
               : "8 to 63 characters, or 64 hexadecimal digits; leave it out for an open network";
}

bool house_rules_say(const char *rule, const char *word) {
    return rule && strcasecmp(rule, word) == 0;
}

const char *house_rules_check_party_mode(const char *mode) {
    return house_rules_say(mode, "versus") || house_rules_say(mode, "together")
               ? NULL
               : "versus or together";
}

const char *house_rules_check_drawings(const char *policy) {
    return house_rules_say(policy, "on") || house_rules_say(policy, "approve") ||
                   house_rules_say(policy, "off")
               ? NULL
               : "on, approve or off";
}
