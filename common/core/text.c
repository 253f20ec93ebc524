#include "core/text.h"

#include "core/memory.h"

#include <iconv.h>
#include <string.h>

// NULL where the bytes are not in that encoding. The caller frees the result.
static char *convert(const char *encoding, const char *bytes, size_t size, size_t *new_size) {
    iconv_t converter = iconv_open("UTF-8", encoding);
    if (converter == (iconv_t)-1) // NOLINT(performance-no-int-to-ptr)
        return NULL;
    size_t room = 2 * size;
    char *converted = memory_zeroed(room + 1, 1), *from = (char *)bytes, *to = converted;
    bool failed = iconv(converter, &from, &size, &to, &room) == (size_t)-1;
    iconv_close(converter);
    *new_size = (size_t)(to - converted);
    if (!failed)
        return converted;
    free(converted);
    return NULL;
}

bool text_is_utf8(const char *text) {
    size_t size;
    char *copy = convert("UTF-8", text, strlen(text), &size);
    bool valid = copy;
    free(copy);
    return valid;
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
    if (strncmp(text->bytes, "\xff\xfe", 2) == 0 || strncmp(text->bytes, "\xfe\xff", 2) == 0) {
        char *wide = text->bytes;
        text->bytes = convert("UTF-16", wide, text->size, &text->size);
        free(wide);
    }
    if (!text->bytes || strlen(text->bytes) != text->size) {
        free(text->bytes);
        *text = (FileData){0};
        return error_set(error, "%s: this is not plain text: save it as UTF-8", path);
    }
    text_tidy(text->bytes);
    text->size = strlen(text->bytes);
    return true;
}
