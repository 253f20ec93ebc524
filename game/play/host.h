// Madam Mothwick, a moth who wants lanterns. She sets each mission, and judges every ball.
#pragma once

#include "play/session.h"

// Up to two lines, with a line feed between them.
typedef struct {
    char text[256];
} Speech;

// On how the round ended, and then on what is on the ball.
Speech host_verdict(const Sim *sim, Language language);

// What she has to say on the screen that is up; often nothing.
Speech host_speech(const Session *session, Language language);
