#include "stand/pages/reply.h"

#include "core/hex.h"
#include "core/log.h"
#include "core/memory.h"
#include "platform/libc.h"
#include "platform/paths.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

enum { WEB_FILE_LIMIT_MIB = 1 };

static const char TEXT_TYPE[] = "text/plain; charset=utf-8";

static const struct {
    const char *extension, *type;
} WEB_TYPES[] = {
    {".html", "text/html; charset=utf-8"},
    {".js", "text/javascript; charset=utf-8"},
    {".css", "text/css; charset=utf-8"},
    {".svg", "image/svg+xml"},
};

void reply_init(Reply *reply) {
    *reply = (Reply){.status = 200, .type = TEXT_TYPE};
    reply->json.file = open_memstream(&reply->body.bytes, &reply->body.size);
    if (!reply->json.file) {
        log_line("out of memory");
        exit(EXIT_CHECK_FAILED);
    }
}

void reply_finish(Reply *reply) {
    if (reply->json.file)
        fclose(reply->json.file);
    reply->json.file = NULL;
}

void reply_destroy(Reply *reply) {
    reply_finish(reply);
    free(reply->body.bytes);
    *reply = (Reply){0};
}

JsonWriter *reply_begin_json(Reply *reply) {
    reply->type = REPLY_JSON_TYPE;
    writer_begin_object(&reply->json, NULL);
    return &reply->json;
}

void reply_bytes(Reply *reply, const char *type, FileData data) {
    reply->type = type;
    if (data.size)
        fwrite(data.bytes, 1, data.size, reply->json.file);
}

void reply_as_download(Reply *reply, const char *format, ...) {
    char name[64];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(name, sizeof name, format, arguments);
    va_end(arguments);
    snprintf(reply->disposition, sizeof reply->disposition, "attachment; filename=\"%s\"", name);
}

void reply_refuse(Reply *reply, int status, const char *format, ...) {
    reply->status = status;
    reply->type = TEXT_TYPE;
    va_list arguments;
    va_start(arguments, format);
    vfprintf(reply->json.file, format, arguments);
    va_end(arguments);
    fputc('\n', reply->json.file);
}

void reply_unsaved(Reply *reply, const char *reason) {
    reply_refuse(reply, 507, "Not saved yet, so a restart would undo it. %s", reason ? reason : "");
}

void reply_web_file(Reply *reply, const char *name) {
    // One word and a known extension cannot leave the folder.
    size_t stem_length = strspn(name, "abcdefghijklmnopqrstuvwxyz-");
    for (int i = 0; stem_length && i < COUNT_OF(WEB_TYPES); i++) {
        if (strcmp(name + stem_length, WEB_TYPES[i].extension) != 0)
            continue;
        Path path = paths_shared(paths_format("pages/%s", name).text);
        FileData file;
        Error unused;
        if (!file_read(path.text, WEB_FILE_LIMIT_MIB, &file, &unused))
            break;
        reply_bytes(reply, WEB_TYPES[i].type, file);
        free(file.bytes);
        return;
    }
    reply_refuse(reply, 404, "No such page.");
}

static QueryValue decode(const char *at) {
    QueryValue value = {{0}};
    for (char *out = value.text; *at && *at != '&' && out < value.text + sizeof value.text - 1;) {
        bool is_space = *at == '+';
        char byte = hex_next_unescaped(&at);
        *out++ = (char)(is_space ? ' ' : byte);
    }
    return value;
}

QueryValue query_value(const char *query, const char *key) {
    size_t length = strlen(key);
    for (const char *at = query; *(at += strspn(at, "&")); at += strcspn(at, "&")) {
        if (strncmp(at, key, length) == 0 && at[length] == '=')
            return decode(at + length + 1);
    }
    return (QueryValue){{0}};
}

bool query_whole_number(const char *text, const char *suffix, uint32_t *number) {
    size_t digits = strspn(text, "0123456789");
    unsigned long long value = strtoull(text, NULL, 10);
    *number = (uint32_t)value;
    return digits && value <= UINT32_MAX && strcmp(text + digits, suffix) == 0;
}
