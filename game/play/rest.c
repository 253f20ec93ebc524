#include "play/rest.h"

#include "base/hash.h"

// A title or a result moves, and is given time to be admired.
static const double STILL_AFTER_S = 1, MOVING_AFTER_S = 20, DRAW_EVERY_S = 0.5;

static uint64_t hash_of(const Session *session, const Seats *seats) {
    uint64_t hash = hash_bytes(HASH_START, &session->phase, sizeof session->phase);
    hash = hash_bytes(hash, &session->gathered_s, sizeof session->gathered_s);
    for (const HostPhone *phone = seats->phones; phone < seats->phones + seats->phone_count;
         phone++)
        hash = hash_bytes(hash_bytes(hash, &phone->id, sizeof phone->id), phone->input.presses,
                          sizeof phone->input.presses);
    return hash;
}

bool rest_follow(Rest *rest, const Session *session, const Seats *seats, bool stirred,
                 double elapsed_s) {
    bool is_still = session->phase == PHASE_PAUSED || session->frozen;
    bool may_rest = !session->at_stand &&
                    (is_still || session->phase == PHASE_TITLE || session->phase == PHASE_RESULT);
    uint64_t seen = hash_of(session, seats);
    rest->quiet_s = may_rest && !stirred && seen == rest->seen ? rest->quiet_s + elapsed_s : 0;
    rest->seen = seen;
    rest->is_resting = rest->quiet_s >= (is_still ? STILL_AFTER_S : MOVING_AFTER_S);
    rest->undrawn_s += elapsed_s;
    if (rest->is_resting && rest->undrawn_s < DRAW_EVERY_S)
        return false;
    rest->undrawn_s = 0;
    return true;
}
