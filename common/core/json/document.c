#include "core/json/document.h"

#include "core/json/prepare.h"
#include "core/memory.h"
#include "core/text.h"

#include <errno.h>
#include <json.h>
#include <string.h>

static char *copy_text(const char *text) {
    size_t size = strlen(text) + 1;
    return memcpy(memory_zeroed(size, 1), text, size);
}

static bool parse_prepared(Document *document, const FileData *text) {
    const char *path = document->path;
    if (strspn(text->bytes, " \t\r\n") == text->size)
        return error_set(document->error, "%s: the file is empty: it should hold JSON", path);

    json_tokener *tokener = json_tokener_new_ex(JSON_MAX_DEPTH + 1);
    errno = 0;
    document->root = json_tokener_parse_ex(tokener, text->bytes, (int)text->size + 1);
    // json-c 0.16 has no status for this: it stops where it is, as if the value had ended.
    bool out_of_memory = errno == ENOMEM && json_tokener_get_parse_end(tokener) < text->size;
    enum json_tokener_error status = json_tokener_get_error(tokener);
    size_t end = json_tokener_get_parse_end(tokener);
    json_tokener_free(tokener);

    if (out_of_memory)
        return error_set(document->error, "%s: there is too little memory to read it: list less",
                         path);
    if (status != json_tokener_success)
        return error_set(document->error,
                         "%s: line %d: %s: check the commas, quotes and brackets up to there", path,
                         prepare_line_at(text, end), json_tokener_error_desc(status));
    if (end < text->size)
        return error_set(document->error,
                         "%s: line %d: more follows the closing bracket: move it inside", path,
                         prepare_line_at(text, end));
    return true;
}

static bool parse_and_free(Document *document, const char *path, FileData text, Error *error) {
    *document = (Document){.path = copy_text(path), .error = error};
    document->failed = !prepare_json(&text, path, error) || !parse_prepared(document, &text);
    free(text.bytes);
    return !document->failed;
}

bool document_open(Document *document, const char *path, Error *error) {
    *document = (Document){.error = error, .failed = true};
    FileData text;
    return text_read(path, DOCUMENT_LIMIT_MIB, &text, error) &&
           parse_and_free(document, path, text, error);
}

bool document_parse(Document *document, const char *path, const char *text, Error *error) {
    char *copy = copy_text(text);
    text_tidy(copy);
    return parse_and_free(document, path, (FileData){copy, strlen(copy)}, error);
}

void document_close(Document *document) {
    json_object_put(document->root);
    free(document->path);
    *document = (Document){0};
}
