#include "platform/base64.h"

#include <glib.h>

char *base64_decode(const char *text, size_t *size) {
    return (char *)g_base64_decode(text, size);
}
