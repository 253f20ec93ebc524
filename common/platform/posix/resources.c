#include "platform/resources.h"

#include <limits.h>
#include <sys/resource.h>

// As near to `value` as the hard limit allows.
static void set_limit(int resource, rlim_t value) {
    struct rlimit limit;
    if (getrlimit(resource, &limit) == 0) {
        limit.rlim_cur = value < limit.rlim_max ? value : limit.rlim_max;
        setrlimit(resource, &limit);
    }
}

static rlim_t limit_of(int resource) {
    struct rlimit limit;
    return getrlimit(resource, &limit) == 0 ? limit.rlim_cur : RLIM_INFINITY;
}

int resources_open_files(int wanted) {
    if (limit_of(RLIMIT_NOFILE) < (rlim_t)wanted)
        set_limit(RLIMIT_NOFILE, (rlim_t)wanted);
    return limit_of(RLIMIT_NOFILE) < INT_MAX ? (int)limit_of(RLIMIT_NOFILE) : INT_MAX;
}

void resources_limit_memory(int mib) {
    rlim_t bytes = (rlim_t)mib << 20;
    bytes = bytes < limit_of(RLIMIT_AS) ? bytes : limit_of(RLIMIT_AS);
    setrlimit(RLIMIT_AS, &(struct rlimit){bytes, bytes});
}

void resources_limit_processor(double seconds) {
    set_limit(RLIMIT_CORE, 0);
    set_limit(RLIMIT_CPU, (rlim_t)seconds);
}
