#include "app/phone_pictures.h"

#include "view/panes.h"

#include <string.h>

// Cuts lie one above another, and phones that see the same share one.
static ServerRegion region_for(PhonePictures *pictures, ServerFit fit) {
    // The encoder halves a picture as well as a software rasteriser does, in a third of the time.
    if (pictures->is_direct && fit.crop.width <= 2 * fit.width)
        fit = (ServerFit){fit.crop, fit.crop.width, fit.crop.height};
    ReadbackCut wanted = {{fit.crop.x, fit.crop.y, fit.crop.width, fit.crop.height},
                          {0, 0, fit.width, fit.height}};
    LIST_EACH (cut, pictures->cuts) {
        if (memcmp(&cut->from, &wanted.from, sizeof wanted.from) == 0 &&
            cut->to.width == fit.width && cut->to.height == fit.height)
            return (ServerRegion){0, cut->to.y, fit.width, fit.height};
        wanted.to.y += cut->to.height;
    }
    LIST_PUSH(pictures->cuts, wanted);
    return (ServerRegion){0, wanted.to.y, fit.width, fit.height};
}

void phone_pictures_take(PhonePictures *pictures, const Seats *seats, const Session *session,
                         const RenderTarget *target) {
    phone_pictures_send(pictures, seats->server, 0);
    bool is_wanted = false;
    for (int i = 0; i < seats->phone_count; i++)
        is_wanted |= seats->phones[i].wants_picture;
    if (!is_wanted || pictures->readback.fence)
        return;
    pictures->is_direct = !target->smooth && target_is_software();
    Panes panes = panes_of(session, target->width, target->height);
    pictures->cuts.count = pictures->phones.count = 0;
    int width = 0, height = 0;
    for (int i = 0; i < seats->phone_count; i++) {
        ServerPhone phone = seats->phones[i];
        if (phone.watches ? !phone.wants_picture : phone.view.width == 0 || phone.view.height == 0)
            continue;
        Viewport pane = panes_find(&panes, seats_place_of(seats, phone.id));
        phone.region = region_for(
            pictures,
            server_fit_picture(&phone, (ServerRegion){pane.x, pane.y, pane.width, pane.height}));
        width = (int)fmax(width, phone.region.width);
        height = (int)fmax(height, phone.region.y + phone.region.height);
        LIST_PUSH(pictures->phones, phone);
    }
    if (pictures->phones.count == 0)
        return;
    if (!pictures->is_direct) {
        readback_start(&pictures->readback, target, pictures->cuts.items, pictures->cuts.count,
                       width, height);
        return;
    }
    readback_now(&pictures->readback, target, pictures->cuts.items, pictures->cuts.count, width,
                 height, server_begin_picture(seats->server, width, height).pixels);
    server_submit_picture(seats->server, pictures->phones.items, pictures->phones.count);
}

void phone_pictures_send(PhonePictures *pictures, Server *server, double wait_s) {
    Readback *readback = &pictures->readback;
    if (!readback_is_ready(readback, wait_s))
        return;
    readback_finish(readback,
                    server_begin_picture(server, readback->width, readback->height).pixels);
    server_submit_picture(server, pictures->phones.items, pictures->phones.count);
}

void phone_pictures_destroy(PhonePictures *pictures) {
    readback_destroy(&pictures->readback);
    LIST_FREE(pictures->cuts);
    LIST_FREE(pictures->phones);
}
