// The thread that turns the window's pixels into each phone's PNG. The game never waits for it:
// three buffers rotate, and a picture that is still waiting is replaced by a newer one.
#pragma once

#include "server/phones.h"

typedef struct Encoder Encoder;

Encoder *encoder_create(Phones *phones);
bool encoder_start(Encoder *encoder, Error *error);
// Joins the thread first. Accepts NULL.
void encoder_destroy(Encoder *encoder);

// As server_begin_picture and server_submit_picture.
ServerPicture encoder_lend(Encoder *encoder, int width, int height);
void encoder_submit(Encoder *encoder, const ServerPhone *phones, int phone_count);
