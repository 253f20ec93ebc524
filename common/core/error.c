#include "core/error.h"

#include "core/log.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

bool error_set(Error *error, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->text, sizeof error->text, format, arguments);
    va_end(arguments);
    return false;
}

bool error_of_system(Error *error, const char *what) {
    return error_set(error, "cannot %s (%s): close other programs", what, strerror(errno));
}

int error_report(const Error *error, int exit_status) {
    log_line("%s", error->text);
    return exit_status;
}
