#include "stand/settings/wifi_code.h"

#include <stdio.h>
#include <string.h>

enum { MOST_NAME_BYTES = 32, MOST_PASSWORD_BYTES = 64 };

static void escape(char *to, const char *text) {
    for (; *text; text++) {
        if (strchr("\\;,:\"", *text))
            *to++ = '\\';
        *to++ = *text;
    }
    *to = '\0';
}

WifiCode wifi_code(const char *name, const char *password) {
    WifiCode code = {0};
    password = password ? password : "";
    if (!name || !*name || strlen(name) > MOST_NAME_BYTES || strlen(password) > MOST_PASSWORD_BYTES)
        return code;
    char safe_name[2 * MOST_NAME_BYTES + 1], safe_password[2 * MOST_PASSWORD_BYTES + 1];
    escape(safe_name, name);
    escape(safe_password, password);
    if (*password)
        snprintf(code.text, sizeof code.text, "WIFI:T:WPA;S:%s;P:%s;;", safe_name, safe_password);
    else
        snprintf(code.text, sizeof code.text, "WIFI:T:nopass;S:%s;;", safe_name);
    return code;
}
