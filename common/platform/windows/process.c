#include "platform/process.h"

#include "platform/clock.h"
#include "platform/internal.h"
#include "platform/paths.h"
#include "platform/windows/command_line.h"
#include "platform/windows/win32.h"

#include <psapi.h>

enum { PIPE_SIZE = 1 << 20, STANDARD_STREAMS = 1 + PROCESS_STREAMS };
static const DWORD FIRST_CRASH_STATUS = 0x40000000, ABORTED_STATUS = 3;
static SECURITY_ATTRIBUTES inherited = {sizeof inherited, NULL, TRUE};

static HANDLE as_handle(int number) {
    return (HANDLE)(intptr_t)number; // NOLINT(performance-no-int-to-ptr): a handle fits in 32 bits
}

static void close_stream(Process *process, int stream) {
    if (process->is_open[stream])
        CloseHandle(as_handle(process->pipes[stream]));
    process->is_open[stream] = false;
}

// The child's own copy of `handle`, or one that leads nowhere.
static HANDLE copy_for_child(HANDLE handle) {
    HANDLE copy, self = GetCurrentProcess();
    if (handle && handle != INVALID_HANDLE_VALUE &&
        DuplicateHandle(self, handle, self, &copy, 0, TRUE, DUPLICATE_SAME_ACCESS))
        return copy;
    return CreateFileW(L"NUL", GENERIC_READ | GENERIC_WRITE, FILE_SHARE_READ | FILE_SHARE_WRITE,
                       &inherited, OPEN_EXISTING, 0, NULL);
}

static HANDLE direct_stream(Process *process, int stream, StreamUse use, HANDLE output) {
    HANDLE ours, theirs;
    if (use == STREAM_INHERITED)
        return copy_for_child(GetStdHandle(stream ? STD_ERROR_HANDLE : STD_OUTPUT_HANDLE));
    if (use != STREAM_CAPTURED)
        return copy_for_child(use == STREAM_WITH_OUTPUT ? output : NULL);
    if (!CreatePipe(&ours, &theirs, &inherited, PIPE_SIZE))
        return INVALID_HANDLE_VALUE;
    process->pipes[stream] = (int)(intptr_t)ours;
    process->is_open[stream] = true;
    return theirs;
}

// It inherits these handles alone: a socket would hold the game's ports through a restart.
static bool spawn(const ProcessConfig *config, HANDLE *handles, PROCESS_INFORMATION *started) {
    _Alignas(void *) char attributes[256];
    STARTUPINFOEXW start = {{.cb = sizeof start,
                             .dwFlags = STARTF_USESTDHANDLES,
                             .hStdInput = handles[0],
                             .hStdOutput = handles[1],
                             .hStdError = handles[2]},
                            (void *)attributes};
    const SharedMemory *shared = config->shared;
    handles[STANDARD_STREAMS] = shared ? as_handle(shared->id) : NULL;
    wchar_t *program = win32_wide(config->arguments[0]), *line = command_line_of(config->arguments);
    wchar_t *environment = command_line_environment(
        shared ? paths_format(SHARED_VARIABLE "=%d %d", process_own_id(), shared->id).text : "");
    DWORD flags = CREATE_SUSPENDED | CREATE_UNICODE_ENVIRONMENT | EXTENDED_STARTUPINFO_PRESENT |
                  (GetConsoleCP() ? 0 : CREATE_NO_WINDOW) |
                  (config->is_background ? IDLE_PRIORITY_CLASS | CREATE_NEW_PROCESS_GROUP : 0);
    bool ok = (InitializeProcThreadAttributeList(start.lpAttributeList, 1, 0,
                                                 &(SIZE_T){sizeof attributes}) &&
               UpdateProcThreadAttribute(
                   start.lpAttributeList, 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST, handles,
                   (STANDARD_STREAMS + !!shared) * sizeof *handles, NULL, NULL) &&
               CreateProcessW(program, line, NULL, NULL, TRUE, flags, environment, NULL,
                              &start.StartupInfo, started)) ||
              win32_failed();
    free(program);
    free(line);
    free(environment);
    return ok;
}

// Its job ends it, and all that it has started, when this process ends.
static void let_run(Process *process, const ProcessConfig *config, PROCESS_INFORMATION started) {
    process->id = (int)started.dwProcessId;
    process->handle = started.hProcess;
    if (config->shared || config->is_background) {
        JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits = {.BasicLimitInformation.LimitFlags =
                                                           JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE};
        process->job = CreateJobObjectW(NULL, NULL);
        SetInformationJobObject(process->job, JobObjectExtendedLimitInformation, &limits,
                                sizeof limits);
        AssignProcessToJobObject(process->job, process->handle);
    }
    ResumeThread(started.hThread);
    CloseHandle(started.hThread);
}

bool process_start(Process *process, const ProcessConfig *config) {
    *process = (Process){.is_background = config->is_background, .exit_status = -1, .crash = ""};
    HANDLE handles[STANDARD_STREAMS + 1] = {
        copy_for_child(config->shared ? GetStdHandle(STD_INPUT_HANDLE) : NULL)};
    for (int i = 0; i < PROCESS_STREAMS; i++)
        handles[1 + i] = direct_stream(process, i, config->streams[i], handles[1]);
    PROCESS_INFORMATION started;
    bool ok = spawn(config, handles, &started);
    for (int i = 0; i < STANDARD_STREAMS; i++)
        CloseHandle(handles[i]);
    if (ok)
        let_run(process, config, started);
    else
        process_finish(process);
    return ok;
}

// -1 at its end.
static long waiting_bytes(const Process *process, int stream) {
    DWORD count;
    return PeekNamedPipe(as_handle(process->pipes[stream]), NULL, 0, NULL, &count, NULL)
               ? (long)count
               : -1;
}

// A pipe cannot be waited on, so it is looked at less and less often.
void process_await_output(const Process *process, double timeout_s) {
    DWORD rest_ms = 1;
    for (double end_s = clock_seconds() + timeout_s; clock_seconds() < end_s;
         rest_ms += rest_ms < 10) {
        for (int i = 0; i < PROCESS_STREAMS; i++) {
            if (process->is_open[i] && waiting_bytes(process, i) != 0)
                return;
        }
        Sleep(rest_ms);
    }
}

size_t process_read(Process *process, ProcessStream stream, void *bytes, size_t most) {
    long waiting = process->is_open[stream] ? waiting_bytes(process, stream) : -1;
    DWORD count = 0;
    if (waiting < 0 || (waiting > 0 && !ReadFile(as_handle(process->pipes[stream]), bytes,
                                                 (DWORD)most, &count, NULL)))
        close_stream(process, stream);
    return count;
}

void process_ask_to_quit(const Process *process) {
    // The handle is left open, so that a child that has only just started still finds the request.
    if (process->id)
        SetEvent(win32_quit_event(process->id));
}

void process_kill(const Process *process) {
    if (process->id && !(process->job && TerminateJobObject(process->job, WIN32_EXIT_KILLED)))
        TerminateProcess(process->handle, WIN32_EXIT_KILLED);
}

void process_pause(const Process *process, bool pauses) {
    (void)process, (void)pauses;
}

static PROCESS_MEMORY_COUNTERS memory_of(const Process *process) {
    PROCESS_MEMORY_COUNTERS counters = {0};
    GetProcessMemoryInfo(process->handle, &counters, sizeof counters);
    return counters;
}

static void wait_for_end(Process *process, DWORD timeout_ms) {
    if (!process->id || WaitForSingleObject(process->handle, timeout_ms) == WAIT_TIMEOUT)
        return;
    DWORD status = WIN32_EXIT_KILLED;
    GetExitCodeProcess(process->handle, &status);
    process->used_up_time = status == WIN32_EXIT_USED_UP_TIME;
    process->crash = status == WIN32_EXIT_KILLED || process->used_up_time ? "Killed"
                     : status == ABORTED_STATUS                           ? "Aborted"
                     : status == EXCEPTION_ACCESS_VIOLATION               ? "Access violation"
                     : status >= FIRST_CRASH_STATUS                       ? "Unhandled exception"
                                                                          : "";
    process->exit_status = *process->crash ? -1 : (int)status;
    process->processor_s = win32_processor_seconds(process->handle);
    process->peak_mb = (double)memory_of(process).PeakWorkingSetSize / 1e6;
    CloseHandle(process->handle);
    if (process->job)
        CloseHandle(process->job);
    process->id = 0;
}

bool process_has_ended(Process *process) {
    wait_for_end(process, 0);
    return !process->id;
}

void process_finish(Process *process) {
    for (int i = 0; i < PROCESS_STREAMS; i++)
        close_stream(process, i);
    wait_for_end(process, INFINITE);
}

double process_resident_mb(const Process *process) {
    return process->id ? (double)memory_of(process).PagefileUsage / 1e6 : 0;
}
