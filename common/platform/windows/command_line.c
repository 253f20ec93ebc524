#include "platform/windows/command_line.h"

#include "platform/windows/win32.h"

// Backslashes stand for themselves, except before a quote, where each is doubled.
static char *add_quoted(char *end, const char *argument) {
    *end++ = '"';
    for (const char *c = argument; *c; c++) {
        char after_backslashes = c[strspn(c, "\\")];
        if (after_backslashes == '"' || !after_backslashes)
            *end++ = '\\';
        *end++ = *c;
    }
    *end++ = '"';
    *end++ = ' ';
    return end;
}

wchar_t *command_line_of(const char *const *arguments) {
    size_t size = 1;
    for (const char *const *argument = arguments; *argument; argument++)
        size += 2 * strlen(*argument) + 3;
    char *line = calloc(size, 1), *end = line;
    if (!line)
        return NULL;
    for (; *arguments; arguments++)
        end = add_quoted(end, *arguments);
    wchar_t *wide = win32_wide(line);
    free(line);
    return wide;
}

wchar_t *command_line_environment(const char *extra) {
    wchar_t *own = GetEnvironmentStringsW();
    size_t count = 0, extra_count = strlen(extra);
    while (own[count])
        count += wcslen(own + count) + 1;
    wchar_t *block = calloc(count + extra_count + 2, sizeof *block);
    if (block) {
        wmemcpy(block, own, count);
        MultiByteToWideChar(CP_UTF8, 0, extra, -1, block + count, (int)extra_count + 1);
    }
    FreeEnvironmentStringsW(own);
    return block;
}
