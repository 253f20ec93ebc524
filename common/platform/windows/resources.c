#include "platform/resources.h"

#include "platform/threads.h"
#include "platform/windows/win32.h"

enum { LOOK_EVERY_MS = 100 };

static _Atomic double most_processor_s;

// Sockets are no files there, and have no such limit.
int resources_open_files(int wanted) {
    return wanted;
}

void resources_limit_memory(int mib) {
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits = {.BasicLimitInformation.LimitFlags =
                                                       JOB_OBJECT_LIMIT_PROCESS_MEMORY,
                                                   .ProcessMemoryLimit = (SIZE_T)mib << 20};
    HANDLE job = CreateJobObjectW(NULL, NULL);
    SetInformationJobObject(job, JobObjectExtendedLimitInformation, &limits, sizeof limits);
    AssignProcessToJobObject(job, GetCurrentProcess());
}

// A job's own limit on time is looked at only every few seconds.
static void watch_processor(void *context) {
    (void)context;
    while (win32_processor_seconds(GetCurrentProcess()) < most_processor_s)
        Sleep(LOOK_EVERY_MS);
    TerminateProcess(GetCurrentProcess(), WIN32_EXIT_USED_UP_TIME);
}

void resources_limit_processor(double seconds) {
    static Thread watcher;
    most_processor_s = seconds;
    if (!watcher.system)
        thread_start(&watcher, watch_processor, NULL);
}
