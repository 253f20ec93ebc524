// The card that a phone joins from: the QR code, and the address and code for typing.
#pragma once

#include "screens/widgets.h"

#define INVITATION_SIZE ((vec2s){{384, 532}})

typedef struct Invitation Invitation;

Invitation *invitation_create(const char *join_url, const char *code);
void invitation_destroy(Invitation *invitation);

void invitation_draw(Page *page, vec2s top_left);
