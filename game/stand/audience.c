// What those who wait can do: draw a prop for the round, and cheer.
#include "stand/internal.h"

#include "core/hash.h"
#include "play/places.h"
#include "sim/gifts.h"

static const struct {
    double
        attempt_s; // between one phone's strokes, good or bad, as tidying takes a few milliseconds
    double drop_s, cheer_s;
    int most_waiting; // on the ground at once
} TUNING = {.attempt_s = 0.5, .drop_s = 2, .cheer_s = 1.5, .most_waiting = 3};

static bool are_off(const Stand *stand) {
    return stand_settings_say(stand->world.rules->drawings, "off");
}

static bool may_draw(const Stand *stand, const Visitor *visitor) {
    return visitor->stage == WIRE_STAGE_WAITING && !are_off(stand);
}

void audience_draw(Stand *stand, StandPhone *seen, const Visitor *visitor,
                   const WireStroke *stroke) {
    double now_s = stand->queue.now_s;
    if (!may_draw(stand, visitor))
        return;
    seen->drawing = now_s < seen->draws_from_s ? WIRE_DRAWING_TOO_SOON
                                               : drawings_add(&stand->drawings, visitor->id,
                                                              visitor->name.text, stroke, now_s);
    seen->draws_from_s = now_s + TUNING.attempt_s;
}

void audience_cheer(Stand *stand, StandPhone *seen, const Visitor *visitor) {
    if (visitor->stage != WIRE_STAGE_WAITING || stand->queue.now_s < seen->cheers_from_s)
        return;
    seen->cheers_from_s = stand->queue.now_s + TUNING.cheer_s;
    for (int i = 1; i <= STAND_VIEW_CHEERS; i++) {
        int slot = (stand->last_cheer + i) % STAND_VIEW_CHEERS;
        if (stand->stand_view.cheers[slot].name.text[0])
            continue;
        stand->stand_view.cheers[stand->last_cheer = slot] = (StandViewCheer){visitor->name, 0};
        return;
    }
}

WireDrawing audience_drawing_of(const Stand *stand, const StandPhone *seen,
                                const Visitor *visitor) {
    if (!may_draw(stand, visitor))
        return WIRE_DRAWING_CLOSED;
    // The house phone's last drawing may be someone else's.
    const VisitorDrawing *last =
        seen->drawing || !visitor->house ? drawings_last_of(&stand->drawings, visitor->id) : NULL;
    if (last && (drawings_is_pending(last) || seen->drawing == WIRE_DRAWING_HELD))
        return last->state;
    return seen->drawing == WIRE_DRAWING_TRY_AGAIN || seen->drawing == WIRE_DRAWING_TOO_SOON
               ? seen->drawing
               : WIRE_DRAWING_OPEN;
}

void audience_note_new_round(Stand *stand) {
    for (VisitorDrawing *drawn = stand->drawings.items;
         drawn < stand->drawings.items + DRAWINGS_KEPT; drawn++) {
        drawn->is_in_round = false;
        drawn->state = drawn->state == WIRE_DRAWING_DROPPED ? WIRE_DRAWING_QUEUED : drawn->state;
    }
}

static void follow_gifts(Stand *stand) {
    LIST_EACH (gift, stand->world.session->round.sim->gifts) {
        VisitorDrawing *drawn = drawings_find(&stand->drawings, gift->number);
        if (drawn && drawn->is_in_round)
            round_rename_gift(&stand->world.session->round, gift->number, drawn->drawing.name);
        if (drawn && drawn->state == WIRE_DRAWING_DROPPED && gift->state == GIFT_STUCK)
            drawn->state = WIRE_DRAWING_ROLLED_UP;
    }
}

// Returns how many are on the ground.
static int obey_operator(Stand *stand) {
    bool needs_approval = stand_settings_say(stand->world.rules->drawings, "approve");
    int dropped = 0;
    for (VisitorDrawing *drawn = stand->drawings.items;
         drawn < stand->drawings.items + DRAWINGS_KEPT; drawn++) {
        if (drawn->state == WIRE_DRAWING_HELD || drawn->state == WIRE_DRAWING_QUEUED)
            drawn->state =
                needs_approval && !drawn->is_approved ? WIRE_DRAWING_HELD : WIRE_DRAWING_QUEUED;
        if (are_off(stand) && (drawings_is_pending(drawn) || drawn->is_in_round))
            drawn->state = WIRE_DRAWING_REMOVED;
        if (drawn->state == WIRE_DRAWING_REMOVED && drawn->is_in_round) {
            round_take_back(&stand->world.session->round, drawn->number);
            drawn->is_in_round = false;
        }
        dropped += drawn->state == WIRE_DRAWING_DROPPED;
    }
    return dropped;
}

// So that the saved state is written when one comes, goes or is approved.
static void note_changes(Stand *stand) {
    uint64_t digest = HASH_START;
    for (VisitorDrawing *drawn = stand->drawings.items;
         drawn < stand->drawings.items + DRAWINGS_KEPT; drawn++) {
        if (drawings_is_pending(drawn))
            digest = hash_bytes(digest, &drawn->number, sizeof drawn->number) + drawn->is_approved;
    }
    stand->queue.revision += digest != stand->drawings_digest;
    stand->drawings_digest = digest;
}

void audience_tend(Stand *stand, double elapsed_s) {
    for (StandViewCheer *cheer = stand->stand_view.cheers;
         cheer < stand->stand_view.cheers + STAND_VIEW_CHEERS; cheer++) {
        cheer->age_s += elapsed_s;
        if (cheer->age_s >= STAND_VIEW_CHEER_S)
            *cheer = (StandViewCheer){0};
    }
    Session *session = stand->world.session;
    follow_gifts(stand);
    note_changes(stand);
    int dropped = obey_operator(stand), places[SIM_MAX_BALLS],
        count = places_on_show(session, places);
    VisitorDrawing *next = drawings_oldest(&stand->drawings, WIRE_DRAWING_QUEUED);
    if (!next || stand->show != SHOW_PLAYER || session->phase != PHASE_PLAYING ||
        dropped >= TUNING.most_waiting || stand->queue.now_s < stand->drops_from_s ||
        !round_give(&session->round, places[next->number % count], &next->drawing, next->number))
        return;
    next->state = WIRE_DRAWING_DROPPED;
    next->is_in_round = true;
    stand->drops_from_s = stand->queue.now_s + TUNING.drop_s;
}
