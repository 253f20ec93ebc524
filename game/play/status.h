// A session in a phone's terms: what it should draw over the picture, in its own language.
#pragma once

#include "i18n/i18n.h"
#include "play/session.h"
#include "protocol/messages.h"

// All but `steering`.
WireStatus status_of(const Session *session, int place, Language language);
