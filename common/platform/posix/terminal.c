#include "platform/terminal.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <signal.h>
#include <sys/time.h>
#include <unistd.h>

enum { LONGEST_WRITE_US = 20 * 1000 };

bool terminal_is_behind(FILE *stream) {
    return isatty(fileno(stream));
}

static bool is_ready(int descriptor, short events) {
    return poll(&(struct pollfd){.fd = descriptor, .events = events}, 1, 0) > 0;
}

int terminal_read_typed(char *bytes, size_t most) {
    // A job in the background would be stopped for reading its terminal.
    pid_t foreground = tcgetpgrp(STDIN_FILENO);
    if ((foreground >= 0 && foreground != getpgrp()) || !is_ready(STDIN_FILENO, POLLIN))
        return 0;
    ssize_t size = read(STDIN_FILENO, bytes, most);
    return size > 0 ? (int)size : -1;
}

static void interrupt(int signal_number) {
    (void)signal_number;
}

// A terminal that polls as ready may take one byte and then block, so a timer ends the write.
// O_NONBLOCK is no cure, as the shell that shares the terminal would get it too.
int terminal_write_briefly(FILE *stream, const char *bytes, size_t size) {
    if (!is_ready(fileno(stream), POLLOUT))
        return 0;
    const struct timeval limit = {.tv_usec = LONGEST_WRITE_US};
    sigset_t alarm;
    sigemptyset(&alarm);
    sigaddset(&alarm, SIGALRM);
    sigaction(SIGALRM, &(struct sigaction){.sa_handler = interrupt}, NULL);
    sigprocmask(SIG_UNBLOCK, &alarm, NULL);
    setitimer(ITIMER_REAL, &(struct itimerval){limit, limit}, NULL);
    ssize_t written = write(fileno(stream), bytes, size < PIPE_BUF ? size : PIPE_BUF);
    bool may_go_later = written < 0 && (errno == EINTR || errno == EAGAIN);
    setitimer(ITIMER_REAL, &(struct itimerval){0}, NULL);
    return may_go_later ? 0 : (int)written;
}

void terminal_open_closed_streams(void) {
    int spare;
    do
        spare = open("/dev/null", O_RDWR);
    while (spare >= 0 && spare <= STDERR_FILENO);
    if (spare >= 0)
        close(spare);
}

void terminal_hush_errors(bool hushes) {
    static int kept = -1;
    kept = hushes ? dup(STDERR_FILENO) : kept;
    int target = hushes && kept >= 0 ? open("/dev/null", O_WRONLY) : kept;
    if (target >= 0) {
        dup2(target, STDERR_FILENO);
        close(target);
    }
}

FILE *terminal_take_output(void) {
    int copy = dup(STDOUT_FILENO);
    return copy >= 0 && dup2(STDERR_FILENO, STDOUT_FILENO) >= 0 ? fdopen(copy, "wb") : NULL;
}
