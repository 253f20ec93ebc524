#include "platform/signals.h"

#include "platform/internal.h"

#include <pthread.h>
#include <signal.h>
#include <stdbool.h>
#include <stddef.h>

static atomic_bool *quit_flag;

static void handle(int signal_number, void (*handler)(int)) {
    sigaction(signal_number, &(struct sigaction){.sa_handler = handler, .sa_flags = SA_RESTART},
              NULL);
    sigset_t only;
    sigemptyset(&only);
    sigaddset(&only, signal_number);
    sigprocmask(SIG_UNBLOCK, &only, NULL);
}

static void note_quit(int signal_number) {
    (void)signal_number;
    *quit_flag = true;
}

void signals_catch_quit(atomic_bool *flag) {
    quit_flag = flag;
    handle(SIGINT, note_quit);
    handle(SIGTERM, note_quit);
}

static void ask_to_quit(int signal_number) {
    (void)signal_number;
    raise(SIGTERM);
}

void signals_quit_with_terminal(void) {
    if (signal(SIGHUP, SIG_IGN) != SIG_IGN)
        handle(SIGHUP, ask_to_quit);
}

void signals_outlast_terminal(void) {
    signal(SIGHUP, SIG_IGN);
    signal(SIGTTOU, SIG_IGN);
}

void signals_survive_failed_writes(void) {
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
}

int system_without_signals(int (*start)(void *context), void *context) {
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    int result = start(context);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return result;
}

void system_detach(void *thread) {
    pthread_detach(*(pthread_t *)thread);
}
