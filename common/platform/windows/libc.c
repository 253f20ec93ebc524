#include "platform/windows/libc.h"

#include "platform/windows/win32.h"

#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <stdatomic.h>

#undef strerror

char *strsep(char **rest, const char *separators) {
    char *word = *rest, *end = word ? strpbrk(word, separators) : NULL;
    if (end)
        *end++ = '\0';
    *rest = end;
    return word;
}

ssize_t getline(char **line, size_t *capacity, FILE *file) {
    size_t length = 0;
    for (int c = 0; c != '\n' && (c = getc(file)) != EOF;) {
        if (length + 2 > *capacity) {
            char *grown = realloc(*line, 2 * length + 128);
            if (!grown)
                return -1;
            *line = grown;
            *capacity = 2 * length + 128;
        }
        (*line)[length++] = (char)c;
        (*line)[length] = '\0';
    }
    return length ? (ssize_t)length : -1;
}

int setenv(const char *name, const char *value, int overwrites) {
    return overwrites || !getenv(name) ? _putenv_s(name, value) : 0;
}

int fnmatch(const char *pattern, const char *text, int flags) {
    (void)flags;
    const char *star = NULL, *resume = NULL;
    while (*text) {
        if (*pattern == '*') {
            star = ++pattern;
            resume = text;
        } else if (*pattern == '?' || *pattern == *text) {
            pattern++;
            text++;
        } else if (star) {
            pattern = star;
            text = ++resume;
        } else {
            return 1;
        }
    }
    return pattern[strspn(pattern, "*")] != '\0';
}

// Windows keeps a file that is marked as temporary in memory where it can.
FILE *libc_tmpfile(void) {
    static atomic_uint count;
    wchar_t path[MAX_PATH + 64];
    DWORD length = GetTempPathW(MAX_PATH, path);
    if (length == 0 || length >= MAX_PATH)
        return NULL;
    swprintf(path + length, 64, L"korokoro-%lu-%u.tmp", GetCurrentProcessId(), count++);
    int file = _wopen(
        path, O_RDWR | O_CREAT | O_TRUNC | O_BINARY | O_TEMPORARY | _O_SHORT_LIVED | O_NOINHERIT,
        0600);
    return file < 0 ? NULL : fdopen(file, "w+b");
}

char *libc_strerror(int error) {
    return error == EADDRINUSE      ? "Address already in use"
           : error == EADDRNOTAVAIL ? "Cannot assign requested address"
           : error == ECONNREFUSED  ? "Connection refused"
           : error == ECONNRESET    ? "Connection reset by peer"
           : error == ENOBUFS       ? "No buffer space available"
                                    : strerror(error);
}
