#include "platform/utf16.h"

#include "platform/windows/win32.h"

static void copy_units(char *to, const char *from, size_t size, bool swaps) {
    for (size_t i = 0; i + 1 < size; i += 2) {
        const char first = from[i + swaps], second = from[i + !swaps];
        to[i] = first;
        to[i + 1] = second;
    }
}

ptrdiff_t utf16_decode(const char *wide, size_t size, bool is_big_endian, char *to) {
    wchar_t *units = size % 2 ? NULL : calloc(size / 2 + 1, sizeof *units);
    if (!units)
        return -1;
    copy_units((char *)units, wide, size, is_big_endian);
    int count = WideCharToMultiByte(CP_UTF8, WC_ERR_INVALID_CHARS, units, (int)size / 2, to,
                                    2 * (int)size, NULL, NULL);
    free(units);
    return count > 0 || size == 0 ? count : -1;
}

ptrdiff_t utf16_encode(const char *text, size_t size, bool is_big_endian, char *to) {
    size_t count =
        (size_t)MultiByteToWideChar(CP_UTF8, 0, text, (int)size, (wchar_t *)to, (int)size);
    copy_units(to, to, 2 * count, is_big_endian);
    return 2 * (ptrdiff_t)count;
}
