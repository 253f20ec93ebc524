// The QR codes of the printable sign, as rows of modules for the page to draw.
#include "stand/pages/answers.h"

#include "stand/settings/wifi_code.h"

#include <qrencode.h>

static void write_code(JsonWriter *writer, const char *key, const char *text) {
    // Paper gets creased, so it has more error correction than the screen's.
    QRcode *code = *text ? QRcode_encodeString8bit(text, 0, QR_ECLEVEL_Q) : NULL;
    if (!code)
        return;
    char *row = memory_zeroed((size_t)code->width + 1, 1);
    writer_begin_list(writer, key);
    for (int y = 0; y < code->width; y++) {
        for (int x = 0; x < code->width; x++)
            row[x] = code->data[y * code->width + x] & 1 ? '1' : '0';
        writer_text(writer, NULL, row);
    }
    writer_end_list(writer);
    free(row);
    QRcode_free(code);
}

void sign_codes(const Call *call) {
    const StandSettings *rules = call->site->world.rules;
    JsonWriter *writer = reply_begin_json(call->reply);
    writer_text(writer, "join_url", call->site->address.join_url);
    writer_text(writer, "code", call->site->address.code);
    writer_text(writer, "wifi_name", rules->wifi_name ? rules->wifi_name : "");
    writer_text(writer, "wifi_password", rules->wifi_password ? rules->wifi_password : "");
    write_code(writer, "join_rows", call->site->address.join_url);
    write_code(writer, "wifi_rows", wifi_code(rules->wifi_name, rules->wifi_password).text);
    writer_end_object(writer);
}
