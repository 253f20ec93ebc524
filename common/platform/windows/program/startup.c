// Linked into every program: what a POSIX system would have set up before main.
#include "platform/windows/win32.h"

#include <fcntl.h>
#include <io.h>
#include <signal.h>

enum { LONGEST_ALERT = 1500, LAST_MOMENT_MS = 4000 };

// NOLINTBEGIN(bugprone-reserved-identifier): the names are MinGW's and the linker's
int _dowildcard = -1; // as a shell would expand them
_Noreturn void __real_exit(int status);
_Noreturn void __wrap_exit(int status);

static bool keeps_errors; // in a temporary file, as there is nowhere to show them

static bool is_missing(DWORD stream) {
    HANDLE handle = GetStdHandle(stream);
    return !handle || handle == INVALID_HANDLE_VALUE || GetFileType(handle) == FILE_TYPE_UNKNOWN;
}

static void reopen(FILE *stream, const char *path) {
#ifndef _UCRT
    // Wine's freopen refuses a stream that has never had a file.
    if (fileno(stream) < 0)
        stream->_file = open("NUL", O_RDWR);
#endif
    freopen(path, stream == stdin ? "r" : "w", stream);
}

// A program with a window has no console. It uses that of the shell that started it, if any.
static void open_missing_streams(void) {
    bool lacks_input = is_missing(STD_INPUT_HANDLE), lacks_output = is_missing(STD_OUTPUT_HANDLE),
         lacks_errors = is_missing(STD_ERROR_HANDLE);
    bool has_console = (lacks_output || lacks_errors) && AttachConsole(ATTACH_PARENT_PROCESS);
    if (lacks_input)
        reopen(stdin, "NUL");
    if (lacks_output)
        reopen(stdout, has_console ? "CONOUT$" : "NUL");
    if (lacks_errors)
        reopen(stderr, has_console ? "CONOUT$" : "NUL");
    FILE *kept = lacks_errors && !has_console ? tmpfile() : NULL;
    keeps_errors = kept && dup2(fileno(kept), fileno(stderr)) == 0;
    setvbuf(stderr, NULL, _IONBF, 0);
}

static void prepare_stream(FILE *stream) {
    HANDLE handle = (HANDLE)_get_osfhandle(fileno(stream)); // NOLINT(performance-no-int-to-ptr)
    DWORD mode;
    if (GetConsoleMode(handle, &mode))
        SetConsoleMode(handle, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
    else
        setmode(fileno(stream), O_BINARY);
}

static DWORD WINAPI await_quit(void *event) {
    while (WaitForSingleObject(event, INFINITE) == WAIT_OBJECT_0)
        raise(SIGTERM);
    return 0;
}

// The process ends as soon as this returns, so it waits for the program to finish by itself.
static BOOL WINAPI on_console_event(DWORD event) {
    if (event == CTRL_C_EVENT)
        return FALSE;
    raise(SIGTERM);
    Sleep(LAST_MOMENT_MS);
    return TRUE;
}

__attribute__((constructor)) static void start_up(void) {
    _fmode = O_BINARY;
    open_missing_streams();
    prepare_stream(stdout);
    prepare_stream(stderr);
    SetConsoleOutputCP(CP_UTF8);
    // A dialog after a crash would keep a stand from starting again.
    SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX);
    WSAStartup(MAKEWORD(2, 2), &(WSADATA){0});
    SetConsoleCtrlHandler(on_console_event, TRUE);
    CloseHandle(
        CreateThread(NULL, 0, await_quit, win32_quit_event((int)GetCurrentProcessId()), 0, NULL));
}

static void show_last_errors(void) {
    char text[LONGEST_ALERT + 1] = "";
    long size = lseek(fileno(stderr), 0, SEEK_END);
    lseek(fileno(stderr), size > LONGEST_ALERT ? size - LONGEST_ALERT : 0, SEEK_SET);
    if (read(fileno(stderr), text, LONGEST_ALERT) <= 0)
        return;
    const char *line = size > LONGEST_ALERT ? strchr(text, '\n') : NULL;
    wchar_t *wide = win32_wide(line && line[1] ? line + 1 : text);
    MessageBoxW(NULL, wide, L"Korokoro", MB_ICONERROR | MB_SETFOREGROUND);
    free(wide);
}

// Returning from main comes here too.
void __wrap_exit(int status) {
    if (status != 0 && keeps_errors)
        show_last_errors();
    __real_exit(status);
}
// NOLINTEND(bugprone-reserved-identifier)
