#include "screens/invitation.h"

#include <qrencode.h>
#include <string.h>

enum { QUIET_CELLS = 4 }; // the clear border that scanners need

struct Invitation {
    QRcode *qr;
    char address[128], code[96];
};

Invitation *invitation_create(const char *join_url, const char *code) {
    Invitation *invitation = memory_zeroed(1, sizeof *invitation);
    invitation->qr = QRcode_encodeString(join_url, 0, QR_ECLEVEL_M, QR_MODE_8, true);
    const char *address = strstr(join_url, "//") + 2;
    snprintf(invitation->address, sizeof invitation->address, "%.*s", (int)strcspn(address, "/"),
             address);
    snprintf(invitation->code, sizeof invitation->code, "code  %s", code);
    return invitation;
}

void invitation_destroy(Invitation *invitation) {
    if (invitation)
        QRcode_free(invitation->qr);
    free(invitation);
}

void invitation_draw(Page *page, vec2s top_left) {
    const Invitation *invitation = page->invitation;
    Rect card = {top_left.x, top_left.y, INVITATION_SIZE.x, INVITATION_SIZE.y};
    float middle = card.x + card.width / 2, widest = card.width - 40;
    widgets_card(page, card, 32);
    widgets_text(page, middle, card.y + 42, (TextStyle){36, INK, ALIGN_CENTRE, widest},
                 "Scan to play");
    widgets_text(page, middle, card.y + 76, (TextStyle){19, SOFT_INK, ALIGN_CENTRE, widest},
                 "with a phone on the same Wi-Fi");
    if (invitation->qr) {
        int cells = invitation->qr->width;
        float side = 364.0f * cells / (cells + 2 * QUIET_CELLS);
        canvas_cells(page->canvas, (Rect){middle - side / 2, card.y + 266 - side / 2, side, side},
                     invitation->qr->data, cells, INK);
    }
    widgets_text(page, middle, card.y + 460, (TextStyle){27, INK, ALIGN_CENTRE, widest},
                 invitation->address);
    widgets_text(page, middle, card.y + 497, (TextStyle){27, TOMATO, ALIGN_CENTRE, widest},
                 invitation->code);
}
