#include "allowance.h"

#include "reply.h"

#include <signal.h>
#include <sys/resource.h>

#define MEMORY_MIB 2048
#define QUOTED(number) #number
#define AS_TEXT(number) QUOTED(number)

static const struct {
    double start_s, per_mib_s, most_s;
} TIME = {.start_s = 4, .per_mib_s = 0.5, .most_s = 120};

#if defined(__SANITIZE_ADDRESS__)
#define SANITIZED
#elif defined(__has_feature)
#if __has_feature(address_sanitizer)
#define SANITIZED
#endif
#endif

#ifdef SANITIZED
// AddressSanitizer reserves terabytes of addresses, so it has to keep the limit itself.
const char *__asan_default_options(void);
const char *__asan_default_options(void) {
    return "detect_leaks=0:symbolize=0:alloc_dealloc_mismatch=0:allocator_may_return_null=1:"
           "max_allocation_size_mb=" AS_TEXT(MEMORY_MIB) ":hard_rss_limit_mb=" AS_TEXT(MEMORY_MIB);
}
#endif

// Keeps any lower limit that this process was given.
static void lower_limit(int resource, rlim_t most) {
    struct rlimit limit;
    if (getrlimit(resource, &limit) == 0) {
        limit.rlim_cur = limit.rlim_max = limit.rlim_cur < most ? limit.rlim_cur : most;
        setrlimit(resource, &limit);
    }
}

void allowance_add_time_for(size_t bytes) {
    static double earned_s;
    earned_s += TIME.per_mib_s * (double)bytes / (1 << 20);
    struct rlimit limit;
    if (getrlimit(RLIMIT_CPU, &limit) == 0) {
        limit.rlim_cur = (rlim_t)fmin(TIME.start_s + earned_s, TIME.most_s);
        setrlimit(RLIMIT_CPU, &limit);
    }
}

void allowance_start(void) {
    // The game may have blocked or ignored them, and that is inherited.
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    signal(SIGXCPU, SIG_DFL);
    signal(SIGPIPE, SIG_DFL);

    lower_limit(RLIMIT_CORE, 0);
#ifndef SANITIZED
    lower_limit(RLIMIT_AS, (rlim_t)MEMORY_MIB << 20);
#endif
    allowance_add_time_for(0);
}

void allowance_check_triangles(int64_t count) {
    if (count > MODEL_MAX_TRIANGLES)
        reply_refuse("it has %lld triangles, copies included, over the limit of %d: simplify it, "
                     "as Blender's Decimate modifier does",
                     (long long)count, MODEL_MAX_TRIANGLES);
}
