#include "view/ui/qr_code.h"

#include "core/memory.h"

#include <qrencode.h>
#include <stdio.h>
#include <string.h>

enum { QUIET_CELLS = 4, MOST_CELLS_FOR_STURDINESS = 29 };

// A screen gets no dirt or creases, so for a long text larger cells do more than spare ones.
static QRcode *encode(const char *text) {
    QRcode *code = QRcode_encodeString(text, 0, QR_ECLEVEL_M, QR_MODE_8, true);
    if (!code || code->width <= MOST_CELLS_FOR_STURDINESS)
        return code;
    QRcode_free(code);
    return QRcode_encodeString(text, 0, QR_ECLEVEL_L, QR_MODE_8, true);
}

bool qr_set(Qr *qr, const char *text) {
    if (strncmp(text, qr->text, sizeof qr->text - 1) == 0)
        return false;
    qr_destroy(qr);
    snprintf(qr->text, sizeof qr->text, "%s", text);
    QRcode *code = *text ? encode(text) : NULL;
    if (code) {
        size_t size = (size_t)code->width * (size_t)code->width;
        qr->cells = memcpy(memory_zeroed(size, 1), code->data, size);
        qr->side = code->width;
        QRcode_free(code);
    }
    return true;
}

void qr_destroy(Qr *qr) {
    free(qr->cells);
    *qr = (Qr){0};
}

void qr_draw(const Qr *qr, Canvas *canvas, vec2s middle, float side, Color color) {
    side *= (float)qr->side / (float)(qr->side + 2 * QUIET_CELLS);
    if (qr->cells)
        canvas_cells(canvas, (Rect){middle.x - side / 2, middle.y - side / 2, side, side},
                     qr->cells, qr->side, color);
}
