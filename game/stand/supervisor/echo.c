#include "stand/supervisor/echo.h"

#include <errno.h>
#include <limits.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/time.h>
#include <unistd.h>

enum { LONGEST_WRITE_US = 20 * 1000 };

void echo_add(Echo *echo, const char *bytes, size_t size) {
    if (size > sizeof echo->waiting - echo->size)
        return;
    memcpy(echo->waiting + echo->size, bytes, size);
    echo->size += size;
}

static void interrupt(int signal_number) {
    (void)signal_number;
}

// A terminal that polls as ready may take one byte and then block. O_NONBLOCK is no cure, as the
// shell that shares the terminal would get it too.
static ssize_t write_briefly(int descriptor, const char *bytes, size_t size) {
    struct sigaction before;
    const struct timeval limit = {.tv_usec = LONGEST_WRITE_US};
    sigaction(SIGALRM, &(struct sigaction){.sa_handler = interrupt}, &before);
    setitimer(ITIMER_REAL, &(struct itimerval){limit, limit}, NULL);
    ssize_t written = write(descriptor, bytes, size);
    int cause = errno;
    setitimer(ITIMER_REAL, &(struct itimerval){0}, NULL);
    sigaction(SIGALRM, &before, NULL);
    errno = cause;
    return written;
}

void echo_flush(Echo *echo) {
    struct pollfd watched = {.fd = echo->descriptor, .events = POLLOUT};
    while (echo->size && poll(&watched, 1, 0) > 0) {
        size_t size = echo->size < PIPE_BUF ? echo->size : PIPE_BUF;
        ssize_t written = write_briefly(echo->descriptor, echo->waiting, size);
        if (written < 0 && errno != EINTR && errno != EAGAIN)
            echo->size = 0; // closed, or on a full disk
        if (written <= 0)
            return;
        echo->size -= (size_t)written;
        memmove(echo->waiting, echo->waiting + written, echo->size);
        if ((size_t)written < size)
            return;
    }
}
