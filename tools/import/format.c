#include "format.h"

#include "allowance.h"
#include "files.h"
#include "platform/libc.h"
#include "reply.h"

#include <ctype.h>
#include <string.h>

enum { HEAD_SIZE = 1024, STL_HEAD_SIZE = 84, STL_TRIANGLE_SIZE = 50 };

static bool starts_with(const char *text, const char *start) {
    return strncasecmp(text, start, strlen(start)) == 0;
}

static bool has_within(const char *bytes, size_t size, const char *word) {
    size_t length = strlen(word);
    for (size_t i = 0; i + length <= size; i++) {
        if (memcmp(bytes + i, word, length) == 0)
            return true;
    }
    return false;
}

static size_t at_most_head(size_t size) {
    return size < HEAD_SIZE ? size : HEAD_SIZE;
}

const char *format_mistaken(FileData data) {
    static const char *const KNOWN[][2] = {
        {"\x89PNG", "a PNG picture: name a model"},
        {"\xff\xd8\xff", "a JPEG picture: name a model"},
        {"PK\3\4", "a ZIP archive: unpack it first"},
        {"BLENDER-v", "Blender's own file: export it as glTF"},
        {"%PDF", "a PDF document: export what it shows"},
        {"<!DOCTYPE html", "a web page: download the file itself"},
        {"<html", "a web page: download the file itself"},
        {"version https://git-lfs", "a Git LFS pointer: run git lfs pull"}};
    for (int i = 0; i < COUNT_OF(KNOWN); i++) {
        if (starts_with(data.bytes + strspn(data.bytes, " \r\n"), KNOWN[i][0]))
            return KNOWN[i][1];
    }
    return NULL;
}

static const char *next_line(const char *line) {
    line += strcspn(line, "\r\n");
    return line + strspn(line, " \t\r\n");
}

static void check_obj(FileData data) {
    int64_t triangles = 0;
    for (const char *line = data.bytes; *line; line = next_line(line)) {
        if (line[0] != 'f' || !isblank((unsigned char)line[1]))
            continue;
        int64_t corners = 0;
        for (const char *c = line + 1; *c && !strchr("\r\n#", *c); c++)
            corners += isblank((unsigned char)c[-1]) && (isdigit((unsigned char)*c) || *c == '-');
        triangles += corners > 2 ? corners - 2 : 0;
    }
    allowance_check_triangles(triangles);
}

static void check_text_stl(FileData data) {
    int64_t triangles = 0;
    bool ended = false;
    for (const char *line = data.bytes; *line; line = next_line(line)) {
        bool is_facet = starts_with(line, "facet");
        triangles += is_facet;
        ended = !is_facet && (ended || starts_with(line, "endsolid"));
    }
    allowance_check_triangles(triangles);
    if (!ended)
        reply_refuse("it is cut short, before \"endsolid\": copy or export it again");
}

static void check_stl(FileData *data) {
    // A binary one may start with "solid" too, but its count has a zero byte.
    if (strlen(data->bytes) == data->size) {
        files_skip_byte_order_mark(data);
        if (!starts_with(data->bytes + strspn(data->bytes, " \t\r\n"), "solid"))
            reply_refuse("it is not an STL file: export it again, or correct its name");
        check_text_stl(*data);
        return;
    }
    uint32_t count = 0;
    if (data->size >= STL_HEAD_SIZE)
        memcpy(&count, data->bytes + STL_HEAD_SIZE - sizeof count, sizeof count);
    uint64_t size = STL_HEAD_SIZE + (uint64_t)count * STL_TRIANGLE_SIZE;
    if (data->size < size)
        reply_refuse("it is cut short, or is not an STL file (%zu bytes for %u triangles): copy or "
                     "export it again",
                     data->size, count);
    allowance_check_triangles(count);
    data->size = size; // assimp would not take a padded one for binary
}

static const char *ending_by_content(FileData data) {
    if (strncmp(data.bytes, "glTF", 4) == 0)
        return "glb";
    if (starts_with(data.bytes, "Kaydara FBX") || starts_with(data.bytes, "; FBX"))
        return "fbx";
    bool is_json = data.bytes[strspn(data.bytes, " \t\r\n")] == '{';
    return is_json && strstr(data.bytes, "\"asset\"") ? "gltf" : NULL;
}

static FormatFamily family_of(const char *ending) {
    static const struct {
        const char *ending;
        FormatFamily family;
    } FAMILIES[] = {{"glb", FORMAT_GLTF},
                    {"gltf", FORMAT_GLTF},
                    {"fbx", FORMAT_FBX},
                    {"obj", FORMAT_OBJ},
                    {"stl", FORMAT_STL}};
    for (int i = 0; i < COUNT_OF(FAMILIES); i++) {
        if (strcmp(ending, FAMILIES[i].ending) == 0)
            return FAMILIES[i].family;
    }
    return FORMAT_OTHER;
}

ModelFormat format_recognise(const char *path, FileData *data) {
    ModelFormat format = {.from_blender =
                              has_within(data->bytes, at_most_head(data->size), "Blender")};
    const char *dot = strrchr(path, '.');
    for (size_t i = 0; dot && isalnum((unsigned char)dot[i + 1]) && i + 1 < sizeof format.ending;
         i++)
        format.ending[i] = (char)tolower((unsigned char)dot[i + 1]);
    if (strcmp(format.ending, "stl") != 0)
        files_skip_byte_order_mark(data);

    const char *real_ending = ending_by_content(*data), *mistaken = format_mistaken(*data);
    if (real_ending && strcmp(real_ending, format.ending) != 0) {
        reply_warning("it is really a .%s file, and is read as one: rename it", real_ending);
        snprintf(format.ending, sizeof format.ending, "%s", real_ending);
    }
    format.family = family_of(format.ending);
    bool may_be_zipped = format.family == FORMAT_OTHER && starts_with(data->bytes, "PK");
    if (mistaken && !may_be_zipped)
        reply_refuse("it is really %s", mistaken);
    if (format.family == FORMAT_OBJ)
        check_obj(*data);
    if (format.family == FORMAT_STL)
        check_stl(data);
    return format;
}
