#include "seat_file.h"

#include "core/file.h"
#include "core/hex.h"
#include "core/json/node.h"
#include "core/json/writer.h"
#include "core/log.h"

#include "platform/disk.h"
#include "platform/libc.h"
#include <stdlib.h>
#include <string.h>

enum { FORMAT = 1, TOKEN_DIGITS = 2 * sizeof(KorokoroToken) };

static bool read_seat(SeatFile *seat, Node root) {
    node_expect_format(root, FORMAT);
    const char *code = node_text(node_require(root, "code", "\"ROLL42\""), "");
    const char *digits = node_text(node_get(root, "token"), "");
    bool house = node_boolean(node_get(root, "house"), false);
    KorokoroToken token = {0};
    if (!hex_read(digits, token.bytes, sizeof token.bytes))
        node_fail(node_get(root, "token"), "not a seat's: delete the file, or name another");
    // Another game is not shown this one's token.
    if (!node_ok(root) || strcasecmp(code, seat->code) != 0)
        return node_ok(root);
    seat->token = token;
    seat->has_seat = true;
    seat->house = house;
    return true;
}

static bool load(SeatFile *seat, Error *error) {
    const char *path = seat->path.text;
    if (!file_exists(path))
        return true;
    if (!file_is_regular(path))
        return error_set(error, "%s: not a file: name another with --seat", path);
    if (!disk_lock(&seat->lock, seat->path.text))
        return error_set(error, "%s: another remote has this seat: give each its own --seat", path);
    Document document = {0};
    bool loaded = document_open(&document, path, error) && read_seat(seat, node_root(&document));
    document_close(&document);
    return loaded;
}

bool seat_file_open(SeatFile *seat, const char *path, const char *code, Error *error) {
    seat->path = paths_format("%s", path);
    seat->code = code;
    if (load(seat, error))
        return true;
    seat_file_close(seat);
    *seat = (SeatFile){0};
    return false;
}

void seat_file_close(SeatFile *seat) {
    disk_unlock(&seat->lock);
}

static bool save(const SeatFile *seat, Error *error) {
    char digits[TOKEN_DIGITS + 1];
    FileData text = {0};
    hex_write(digits, seat->token.bytes, sizeof seat->token.bytes);
    JsonWriter writer = {.file = open_memstream(&text.bytes, &text.size)};
    if (!writer.file)
        return error_set(error, "%s: no memory to write it: close other programs", seat->path.text);
    writer_begin_object(&writer, NULL);
    writer_integer(&writer, "format", FORMAT);
    writer_text(&writer, "code", seat->code);
    writer_text(&writer, "token", digits);
    writer_boolean(&writer, "house", seat->house);
    writer_end_object(&writer);
    fclose(writer.file);
    bool is_saved = file_make_folder(paths_beside(seat->path.text, ".").text, error) &&
                    file_replace(seat->path.text, text.bytes, text.size, error);
    free(text.bytes);
    return is_saved;
}

void seat_file_keep(SeatFile *seat, KorokoroToken token, bool house) {
    if (!seat->path.text[0] ||
        (seat->house == house && !memcmp(&seat->token, &token, sizeof token)))
        return;
    if (seat->has_seat && !house && !seat->keeps_any_seat)
        remove(seat->path.text);
    seat->token = token;
    seat->house = house;
    seat->has_seat = house || seat->keeps_any_seat;
    Error error;
    if (seat->has_seat && !save(seat, &error)) {
        log_warning("the seat will not last a restart: %s", error.text);
        seat->has_seat = false;
    }
    disk_lock(&seat->lock, seat->path.text);
}
