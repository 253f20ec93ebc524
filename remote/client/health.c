#include "client/health.h"

#include <math.h>

static const struct {
    double quiet_s;    // after an answer, until the next ping
    double ping_gap_s; // between pings that get none
    double silence_s;  // of unanswered pings, on top of two round trips
    double stall_s;    // with a frame owed and no byte of it; longer than TCP's first three resends
    double goodbye_s;  // how long a closed stream waits for the reason to come over ENet
    double awake_s;    // of a longer gap between two checks, only this much counts
} TUNING = {.quiet_s = 0.2,
            .ping_gap_s = 0.1,
            .silence_s = 0.8,
            .stall_s = 2,
            .goodbye_s = 0.15,
            .awake_s = 0.25};

// Pings are counted, not timed, so that a program that was asleep does not blame the game.
static bool is_answered(Health *health, const ClientLink *line, double now_s) {
    ENetPeer *peer = line->peer;
    // ENet sets this on acknowledgements only, so it proves both ways.
    if (peer->lastReceiveTime != health->answer_time) {
        health->answer_time = peer->lastReceiveTime;
        health->answered_since_loss = health->stream_lost_s > 0;
        health->unanswered_pings = 0;
        health->next_ping_s = now_s + TUNING.quiet_s;
    }
    if (now_s >= health->next_ping_s) {
        enet_peer_ping(peer);
        enet_host_flush(line->enet);
        health->unanswered_pings++;
        health->next_ping_s = now_s + TUNING.ping_gap_s;
    }
    return health->unanswered_pings * TUNING.ping_gap_s <=
           TUNING.silence_s + 2 * peer->roundTripTime / 1000.0;
}

// A sleep does not count here either: the game may have slept too, on the same machine.
static bool has_stalled(Health *health, const ClientLink *line, bool is_owed_a_frame,
                        double now_s) {
    bool waits = is_owed_a_frame && line->streamed_total == health->streamed_total;
    health->owed_s = waits ? health->owed_s + fmin(now_s - health->checked_s, TUNING.awake_s) : 0;
    health->checked_s = now_s;
    health->streamed_total = line->streamed_total;
    return health->owed_s > TUNING.stall_s;
}

LinkVerdict health_check(Health *health, ClientLink *line, bool is_owed_a_frame, double now_s) {
    if (!line->enet || line->peer_lost || !is_answered(health, line, now_s))
        return HEALTH_NO_ANSWER;
    if (!line->stream_lost)
        return has_stalled(health, line, is_owed_a_frame, now_s) ? HEALTH_NO_STREAM : HEALTH_GOOD;
    // A ping at once tells a cut stream from a game that has died.
    if (!health->stream_lost_s)
        health->stream_lost_s = health->next_ping_s = now_s;
    if (now_s - health->stream_lost_s < TUNING.goodbye_s)
        return HEALTH_GOOD;
    return health->answered_since_loss ? HEALTH_NO_STREAM : HEALTH_NO_ANSWER;
}
