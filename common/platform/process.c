#include "platform/process.h"

#include <uv.h>

void process_add_options(const char **arguments, const char *options[][2], int count) {
    for (int i = 0; i < count; i++) {
        if (options[i][1]) {
            *arguments++ = options[i][0];
            *arguments++ = options[i][1];
        }
    }
}

int process_own_id(void) {
    return uv_os_getpid();
}
