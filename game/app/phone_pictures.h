// From the window to the phones: one cut of it for each size of picture that is wanted.
#pragma once

#include "core/memory.h"
#include "gfx/readback.h"
#include "play/seats.h"

// Starts zeroed.
typedef struct {
    bool is_direct; // in software, where there is no graphics card to wait for
    Readback readback;
    LIST(ReadbackCut) cuts;
    LIST(ServerPhone) phones; // that the read under way is for, with the inputs that it reflects
} PhonePictures;

// After target_finish. On the plain path in software, the pictures are on their way when this
// returns.
void phone_pictures_take(PhonePictures *pictures, const Seats *seats, const Session *session,
                         const RenderTarget *target);
// Sends them if the graphics card has finished within that time.
void phone_pictures_send(PhonePictures *pictures, Server *server, double wait_s);
void phone_pictures_destroy(PhonePictures *pictures);
