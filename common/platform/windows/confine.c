// At low integrity a process can change none of the user's files, and its job lets it start no
// program. Windows has no such simple way to stop it reading, or opening a socket.
#include "platform/confine.h"

#include "platform/windows/win32.h"

static void lower_integrity(void) {
    HANDLE token;
    char low[SECURITY_MAX_SID_SIZE];
    if (!CreateWellKnownSid(WinLowLabelSid, NULL, low, &(DWORD){sizeof low}) ||
        !OpenProcessToken(GetCurrentProcess(), TOKEN_ADJUST_DEFAULT, &token))
        return;
    TOKEN_MANDATORY_LABEL label = {{low, SE_GROUP_INTEGRITY}};
    SetTokenInformation(token, TokenIntegrityLevel, &label, sizeof label + GetLengthSid(low));
    CloseHandle(token);
}

void confine_to_reading(const char *const *folders, int count) {
    (void)folders, (void)count;
    JOBOBJECT_BASIC_LIMIT_INFORMATION limits = {.LimitFlags = JOB_OBJECT_LIMIT_ACTIVE_PROCESS,
                                                .ActiveProcessLimit = 1};
    HANDLE job = CreateJobObjectW(NULL, NULL);
    SetInformationJobObject(job, JobObjectBasicLimitInformation, &limits, sizeof limits);
    AssignProcessToJobObject(job, GetCurrentProcess());
    CloseHandle(job);
    lower_integrity();
}
