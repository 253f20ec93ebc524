// program/startup.c turns a request to quit, and closing the console, into SIGTERM.
#include "platform/signals.h"

#include "platform/internal.h"
#include "platform/windows/win32.h"

#include <signal.h>

static atomic_bool *quit_flag;

// A handler there is used only once.
static void note_quit(int signal_number) {
    signal(signal_number, note_quit);
    *quit_flag = true;
}

void signals_catch_quit(atomic_bool *flag) {
    quit_flag = flag;
    signal(SIGINT, note_quit);
    signal(SIGTERM, note_quit);
}

// A process cannot outlast its console there, and a write that fails ends nothing.
void signals_quit_with_terminal(void) {
}

void signals_outlast_terminal(void) {
}

void signals_survive_failed_writes(void) {
}

int system_without_signals(int (*start)(void *context), void *context) {
    return start(context);
}

void system_detach(void *thread) {
    CloseHandle(*(HANDLE *)thread);
}
