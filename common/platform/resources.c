#include "platform/resources.h"

#include <uv.h>

int resources_core_count(void) {
    return (int)uv_available_parallelism();
}

double resources_peak_mb(void) {
    uv_rusage_t used = {0};
    uv_getrusage(&used);
    return (double)used.ru_maxrss * 1024 / 1e6;
}
