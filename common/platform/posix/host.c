#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): for dladdr
#include "platform/host.h"

#include <dlfcn.h>
#include <locale.h>
#ifdef __APPLE__
#include <xlocale.h>
#endif

Path host_own_file(void) {
    static const char MARK = 0;
    Dl_info found;
    return dladdr(&MARK, &found) ? paths_resolved(found.dli_fname) : paths_running_program();
}

void host_with_plain_locale(void (*work)(void *context), void *context) {
    locale_t plain = newlocale(LC_ALL_MASK, "C", NULL), before = uselocale(plain);
    work(context);
    uselocale(before);
    if (plain)
        freelocale(plain);
}
