#include "allowance.h"

#include "platform/resources.h"
#include "reply.h"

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

void allowance_add_time_for(size_t bytes) {
    static double earned_s;
    earned_s += TIME.per_mib_s * (double)bytes / (1 << 20);
    resources_limit_processor(fmin(TIME.start_s + earned_s, TIME.most_s));
}

void allowance_start(void) {
#ifndef SANITIZED
    resources_limit_memory(MEMORY_MIB);
#endif
    allowance_add_time_for(0);
}

void allowance_check_triangles(int64_t count) {
    if (count > MODEL_MAX_TRIANGLES)
        reply_refuse("it has %lld triangles, copies included, over the limit of %d: simplify it, "
                     "as Blender's Decimate modifier does",
                     (long long)count, MODEL_MAX_TRIANGLES);
}
