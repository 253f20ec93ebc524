#include "core/text.h"

#include "core/memory.h"
#include "platform/utf16.h"

#include <string.h>
#include <utf8proc.h>

bool text_from_utf16(FileData wide, FileData *text) {
    if (strncmp(wide.bytes, "\xff\xfe", 2) != 0 && strncmp(wide.bytes, "\xfe\xff", 2) != 0)
        return false;
    char *converted = memory_zeroed(2 * wide.size + 1, 1);
    ptrdiff_t size =
        utf16_decode(wide.bytes + 2, wide.size - 2, wide.bytes[0] == '\xfe', converted);
    if (size >= 0)
        *text = (FileData){converted, (size_t)size};
    else
        free(converted);
    return size >= 0;
}

FileData text_to_utf16(const char *text, const char *mark) {
    char *wide = memcpy(memory_zeroed(2 * strlen(text) + 3, 1), mark, 2);
    ptrdiff_t size = utf16_encode(text, text_utf8_size(text), mark[0] == '\xfe', wide + 2);
    return (FileData){wide, (size_t)size + 2};
}

int32_t text_next(const char **at) {
    int32_t point;
    utf8proc_ssize_t size = utf8proc_iterate((const uint8_t *)*at, -1, &point);
    *at += size < 0 ? 1 : point ? size : 0;
    return size < 0 ? TEXT_BAD_BYTE : point;
}

size_t text_utf8_size(const char *text) {
    const char *end = text;
    for (const char *at = text; text_next(&at) > 0;)
        end = at;
    return (size_t)(end - text);
}

bool text_is_utf8(const char *text) {
    return !text[text_utf8_size(text)];
}

int text_fitting_size(const char *text, size_t room) {
    size_t size = 0;
    for (const char *at = text; text_next(&at) && (size_t)(at - text) <= room;)
        size = (size_t)(at - text);
    return (int)size;
}

void text_copy(char *to, size_t size, const char *from) {
    snprintf(to, size, "%.*s", text_fitting_size(from, size - 1), from);
}

void text_tidy(char *text) {
    char *to = text;
    for (const char *from = text; *from; from++) {
        if (strncmp(from, "\xef\xbb\xbf", 3) == 0) { // files that were joined have one at each seam
            from += 2;
        } else if (*from == '\r') {
            size_t returns = strspn(from, "\r"); // two, where CRLF was converted twice
            from += returns <= 2 && from[returns] == '\n' ? returns : 0;
            *to++ = '\n';
        } else if (*from != '\x1a' || from[1]) { // DOS's end of file
            *to++ = *from;
        }
    }
    *to = '\0';
}

bool text_read(const char *path, int limit_mib, FileData *text, Error *error) {
    if (!file_read(path, limit_mib, text, error))
        return false;
    FileData wide = *text;
    if (text_from_utf16(wide, text))
        free(wide.bytes);
    if (strlen(text->bytes) != text->size) {
        free(text->bytes);
        *text = (FileData){0};
        return error_set(error, "%s: this is not plain text: save it as UTF-8", path);
    }
    text_tidy(text->bytes);
    text->size = strlen(text->bytes);
    return true;
}
