#include "stand/settings/settings.h"

#include "core/memory.h"
#include "platform/libc.h"

#include <string.h>

const char *stand_settings_level(const StandSettings *rules, int round) {
    return strcmp(rules->level, STAND_TOUR) == 0
               ? SHIPPED_LEVELS[round % SHIPPED_TOUR_LENGTH].timed_key
               : rules->level;
}

const char *stand_settings_check_wifi_name(const char *name) {
    return strlen(name) <= 32 ? NULL : "at most 32 bytes, as a network's name does";
}

// WPA's passphrase, or the key itself.
const char *stand_settings_check_wifi_password(const char *password) {
    size_t size = strlen(password);
    bool is_key = size == 64 && strspn(password, "0123456789abcdefABCDEF") == size;
    return is_key || (size >= 8 && size <= 63)
               ? NULL
               : "8 to 63 characters, or 64 hexadecimal digits; leave it out for an open network";
}

bool stand_settings_say(const char *rule, const char *word) {
    return rule && strcasecmp(rule, word) == 0;
}

const char *stand_settings_check_party_mode(const char *mode) {
    return stand_settings_say(mode, "versus") || stand_settings_say(mode, "together")
               ? NULL
               : "versus or together";
}

const char *stand_settings_check_drawings(const char *policy) {
    return stand_settings_say(policy, "on") || stand_settings_say(policy, "approve") ||
                   stand_settings_say(policy, "off")
               ? NULL
               : "on, approve or off";
}
