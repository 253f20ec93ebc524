#include "pages/query.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

static QueryValue decode(const char *at) {
    QueryValue value = {{0}};
    for (char *out = value.text; *at && *at != '&' && out < value.text + sizeof value.text - 1;) {
        if (*at == '%' && isxdigit((unsigned char)at[1]) && isxdigit((unsigned char)at[2])) {
            *out++ = (char)strtol((char[]){at[1], at[2], '\0'}, NULL, 16);
            at += 3;
        } else {
            *out++ = (char)(*at == '+' ? ' ' : *at);
            at++;
        }
    }
    return value;
}

QueryValue query_value(const char *query, const char *key) {
    size_t length = strlen(key);
    for (const char *at = query; *(at += strspn(at, "&")); at += strcspn(at, "&")) {
        if (strncmp(at, key, length) == 0 && at[length] == '=')
            return decode(at + length + 1);
    }
    return (QueryValue){{0}};
}

bool query_whole_number(const char *text, const char *suffix, uint32_t *number) {
    size_t digits = strspn(text, "0123456789");
    unsigned long long value = strtoull(text, NULL, 10);
    *number = (uint32_t)value;
    return digits && value <= UINT32_MAX && strcmp(text + digits, suffix) == 0;
}
