#include "platform/utf16.h"

#include <iconv.h>

static ptrdiff_t convert(const char *to_code, const char *from_code, const char *from, size_t size,
                         char *to) {
    iconv_t converter = iconv_open(to_code, from_code);
    size_t room = 2 * size;
    char *end = to;
    bool ok = iconv(converter, (char **)&from, &size, &end, &room) != (size_t)-1;
    iconv_close(converter);
    return ok ? end - to : -1;
}

ptrdiff_t utf16_decode(const char *wide, size_t size, bool is_big_endian, char *to) {
    return convert("UTF-8", is_big_endian ? "UTF-16BE" : "UTF-16LE", wide, size, to);
}

ptrdiff_t utf16_encode(const char *text, size_t size, bool is_big_endian, char *to) {
    return convert(is_big_endian ? "UTF-16BE" : "UTF-16LE", "UTF-8", text, size, to);
}
