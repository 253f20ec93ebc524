#include "seam.h"

#include "host/phones.h"

static Seam seam;

// What the host has just told the tap that it is sending, on this thread.
static _Thread_local Overheard pending;

// The linker gives these their meaning; the types keep them in step with host/phones.h.
__typeof__(phones_receive) host_receive __asm__("__real_phones_receive");
__typeof__(phones_receive) seam_receive __asm__("__wrap_phones_receive");
__typeof__(phones_take_mail) host_take_mail __asm__("__real_phones_take_mail");
__typeof__(phones_take_mail) seam_take_mail __asm__("__wrap_phones_take_mail");

static void hear_from_host(void *context, const Overheard *overheard) {
    if (overheard->from_phone || overheard->way == WAY_ENET_NOTICE)
        seam.hear(context, overheard);
    else
        pending = *overheard;
}

Tap seam_open(Seam hooks) {
    seam = hooks;
    return (Tap){hear_from_host, seam.context};
}

// Passes on what has been added to `mail` since it held `old_size` bytes.
static void send_on(Overheard outgoing, WireBytes *mail, int old_size) {
    if (mail->count == old_size)
        return;
    outgoing.bytes = mail->items + old_size;
    outgoing.size = (size_t)(mail->count - old_size);
    WireBytes replacement = {0};
    if (seam.rewrite(seam.context, &outgoing, &replacement)) {
        mail->count = old_size;
        wire_append(mail, replacement.items, (size_t)replacement.count);
        outgoing.bytes = mail->items + old_size;
        outgoing.size = (size_t)replacement.count;
    }
    LIST_FREE(replacement);
    seam.hear(seam.context, &outgoing);
}

bool seam_receive(Phones *phones, Caller *caller, WireReader *reader, WireBytes *answer) {
    const int old_size = answer->count;
    const Overheard incoming = {.address = caller->address,
                                .way = caller->way,
                                .from_phone = true,
                                .bytes = reader->bytes,
                                .size = reader->size};
    if (seam.intercept(seam.context, &incoming, answer)) {
        seam.hear(seam.context, &incoming);
        Way way = caller->way < WAY_TCP ? WAY_ENET_RELIABLE : caller->way;
        send_on((Overheard){.address = caller->address, .way = way}, answer, old_size);
        return false;
    }
    bool stays = host_receive(phones, caller, reader, answer);
    send_on(pending, answer, old_size);
    return stays;
}

uint32_t seam_take_mail(Phones *phones, const Caller *caller, int kinds, WireBytes *mail) {
    const int old_size = mail->count;
    uint32_t frame_number = host_take_mail(phones, caller, kinds, mail);
    send_on(pending, mail, old_size);
    return frame_number;
}
