// What the files of this folder share.
#pragma once

#include <winsock2.h>

#include <stdbool.h>
#include <windows.h>

// Sets errno from the last Windows error, and returns false.
bool win32_failed(void);

// The caller frees it.
wchar_t *win32_wide(const char *text);

double win32_processor_seconds(HANDLE process);

// Each program waits on this for a request to quit.
HANDLE win32_quit_event(int process_id);

enum { WIN32_EXIT_USED_UP_TIME = ERROR_NOT_ENOUGH_QUOTA, WIN32_EXIT_KILLED = 0x40010004 };
