#include "platform/windows/win32.h"

#include "platform/internal.h"
#include "platform/paths.h"

#include <errno.h>
#include <uv.h>

#define SAME(name)                                                                                 \
    case UV_##name:                                                                                \
        return name

int system_errno_of(int libuv_error) {
    switch (libuv_error) {
        SAME(EACCES);
        SAME(EADDRINUSE);
        SAME(EADDRNOTAVAIL);
        SAME(EAGAIN);
        SAME(EBUSY);
        SAME(ECONNREFUSED);
        SAME(ECONNRESET);
        SAME(EEXIST);
        SAME(EINVAL);
        SAME(EISDIR);
        SAME(EMFILE);
        SAME(ENAMETOOLONG);
        SAME(ENOBUFS);
        SAME(ENOENT);
        SAME(ENOMEM);
        SAME(ENOSPC);
        SAME(ENOTDIR);
        SAME(ENOTEMPTY);
        SAME(EPERM);
        SAME(EPIPE);
        SAME(EROFS);
        SAME(EXDEV);
    default:
        return EIO;
    }
}

bool win32_failed(void) {
    errno = system_errno_of(uv_translate_sys_error((int)GetLastError()));
    return false;
}

wchar_t *win32_wide(const char *text) {
    int count = MultiByteToWideChar(CP_UTF8, 0, text, -1, NULL, 0);
    wchar_t *wide = calloc((size_t)count + 1, sizeof *wide);
    MultiByteToWideChar(CP_UTF8, 0, text, -1, wide, wide ? count : 0);
    return wide;
}

HANDLE win32_quit_event(int process_id) {
    return CreateEventA(NULL, FALSE, FALSE, paths_format("korokoro-quit-%d", process_id).text);
}

double win32_processor_seconds(HANDLE process) {
    FILETIME began, ended, times[2] = {0};
    GetProcessTimes(process, &began, &ended, &times[0], &times[1]);
    double seconds = 0;
    for (int i = 0; i < 2; i++)
        seconds += 1e-7 * (times[i].dwHighDateTime * 4294967296.0 + times[i].dwLowDateTime);
    return seconds;
}
