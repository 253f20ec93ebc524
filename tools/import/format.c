#include "format.h"

#include "allowance.h"
#include "files.h"
#include "platform/libc.h"
#include "ply.h"
#include "reply.h"
#include "stl.h"
#include "unshown.h"

#include <ctype.h>
#include <string.h>

bool format_starts_with(const char *text, const char *start) {
    return strncasecmp(text, start, strlen(start)) == 0;
}

bool format_has_word(FileData data, const char *word) {
    const char *end = data.bytes + data.size;
    size_t length = strlen(word);
    for (const char *at = data.bytes; (at = memchr(at, word[0], (size_t)(end - at))); at++) {
        if ((size_t)(end - at) >= length && memcmp(at, word, length) == 0)
            return true;
    }
    return false;
}

const char *format_next_line(const char *line) {
    line += strcspn(line, "\r\n");
    return line + strspn(line, " \t\r\n");
}

// Such as "a ZIP archive: unpack it first", for what is often mistaken for a model.
static const char *mistaken_for(FileData data) {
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
        if (format_starts_with(data.bytes + strspn(data.bytes, " \r\n"), KNOWN[i][0]))
            return KNOWN[i][1];
    }
    return NULL;
}

static void check_obj(FileData data) {
    int64_t triangles = 0;
    for (const char *line = data.bytes; *line; line = format_next_line(line)) {
        if (format_starts_with(line, "surf ") || format_starts_with(line, "curv "))
            unshown_add("curves and NURBS surfaces");
        if (line[0] != 'f' || !isblank((unsigned char)line[1]))
            continue;
        int64_t corners = 0;
        for (const char *c = line + 1; *c && !strchr("\r\n#", *c); c++)
            corners += isblank((unsigned char)c[-1]) && (isdigit((unsigned char)*c) || *c == '-');
        triangles += corners > 2 ? corners - 2 : 0;
    }
    allowance_check_triangles(triangles);
}

// The length of its outermost chunk follows two bytes.
static void check_3ds(FileData data) {
    uint32_t length = 0;
    if (data.size >= 2 + sizeof length && format_starts_with(data.bytes, "MM"))
        memcpy(&length, data.bytes + 2, sizeof length);
    if (length > data.size)
        reply_refuse("it is cut short, at %zu bytes: copy or export it again", data.size);
}

static const char *ending_by_content(FileData data) {
    static const char *const SIGNS[][2] = {{"Kaydara FBX", ".fbx"},
                                           {"; FBX", ".fbx"},
                                           {"ISO-10303-21", ".stp"},
                                           {"PXR-USDC", ".usd"},
                                           {"#usda", ".usd"}};
    for (int i = 0; i < COUNT_OF(SIGNS); i++) {
        if (format_starts_with(data.bytes, SIGNS[i][0]))
            return SIGNS[i][1];
    }
    if (strncmp(data.bytes, "glTF", 4) == 0)
        return ".glb";
    bool is_json = data.bytes[strspn(data.bytes, " \t\r\n")] == '{';
    return is_json && strstr(data.bytes, "\"asset\"") ? ".gltf" : NULL;
}

const ModelFormat *format_recognise(const char *path, FileData *data) {
    const ModelFormat *format = formats_find(path);
    if (!format || format->family != FORMAT_STL)
        files_make_utf8(data);
    const char *real_ending = ending_by_content(*data), *mistaken = mistaken_for(*data);
    const ModelFormat *real = real_ending ? formats_find(real_ending) : format;
    // Several formats that are not read are written as STEP files.
    if (real && real != format && (real->family || !format || format->family)) {
        format = real;
        if (real->family)
            reply_warning("it is really a %s file, and is read as one: rename it", real_ending);
    }
    if (format && !format->family)
        reply_refuse("%s cannot be read: %s", format->name, format->step);
    if (mistaken &&
        !(format && format->family == FORMAT_3MF && format_starts_with(data->bytes, "PK")))
        reply_refuse("it is really %s", mistaken);
    if (!format)
        reply_refuse("it is not a model that can be read: export it as glTF, OBJ, FBX or STL");

    if (format->family == FORMAT_OBJ)
        check_obj(*data);
    if (format->family == FORMAT_STL)
        stl_prepare(data);
    if (format->family == FORMAT_PLY)
        ply_check(*data);
    if (format->family == FORMAT_3DS)
        check_3ds(*data);
    if (format->family == FORMAT_FBX && format_has_word(*data, "NurbsSurface"))
        unshown_add("curves and NURBS surfaces");
    return format;
}
