#include "xml.h"

#include "core/text.h"

#include <string.h>

void xml_write_text(FILE *file, const char *text, size_t size) {
    for (const char *at = text; at < text + size;) {
        const char *from = at;
        int32_t character = text_next(&at);
        if ((character < ' ' && character != '\n') || character == 0xfffe || character == 0xffff)
            fputc('?', file);
        else if (character < 0x80 && strchr("&<>\"", character))
            fprintf(file, "&#%d;", (int)character);
        else
            fwrite(from, 1, (size_t)(at - from), file);
    }
}
