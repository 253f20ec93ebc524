// What those who wait can do: draw a prop for the round, and cheer.
#include "attendant/parts.h"

#include "base/hash.h"
#include "play/places.h"
#include "sim/gifts.h"

static const struct {
    double
        attempt_s; // between one phone's strokes, good or bad, as tidying takes a few milliseconds
    double drop_s, cheer_s;
    int most_waiting; // on the ground at once
} TUNING = {0.5, 2, 1.5, 3};

static bool are_off(const Attendant *attendant) {
    return house_rules_say(attendant->world.rules->drawings, "off");
}

static bool may_draw(const Attendant *attendant, const Visitor *visitor) {
    return visitor->stage == WIRE_STAGE_WAITING && !are_off(attendant);
}

void audience_draw(Attendant *attendant, Guest *guest, const Visitor *visitor,
                   const WireStroke *stroke) {
    double now_s = attendant->stand.now_s;
    if (!may_draw(attendant, visitor))
        return;
    guest->drawing = now_s < guest->draws_from_s ? WIRE_DRAWING_TOO_SOON
                                                 : doodles_add(&attendant->doodles, visitor->id,
                                                               visitor->name.text, stroke, now_s);
    guest->draws_from_s = now_s + TUNING.attempt_s;
}

void audience_cheer(Attendant *attendant, Guest *guest, const Visitor *visitor) {
    if (visitor->stage != WIRE_STAGE_WAITING || attendant->stand.now_s < guest->cheers_from_s)
        return;
    guest->cheers_from_s = attendant->stand.now_s + TUNING.cheer_s;
    for (int i = 1; i <= MARQUEE_CHEERS; i++) {
        int slot = (attendant->last_cheer + i) % MARQUEE_CHEERS;
        if (attendant->marquee.cheers[slot].name.text[0])
            continue;
        attendant->marquee.cheers[attendant->last_cheer = slot] = (MarqueeCheer){visitor->name, 0};
        return;
    }
}

WireDrawing audience_drawing_of(const Attendant *attendant, const Guest *guest,
                                const Visitor *visitor) {
    if (!may_draw(attendant, visitor))
        return WIRE_DRAWING_CLOSED;
    // The house phone's last drawing may be someone else's.
    const Doodle *last = guest->drawing || !visitor->house
                             ? doodles_last_of(&attendant->doodles, visitor->id)
                             : NULL;
    if (last && (doodles_is_pending(last) || guest->drawing == WIRE_DRAWING_HELD))
        return last->state;
    return guest->drawing == WIRE_DRAWING_TRY_AGAIN || guest->drawing == WIRE_DRAWING_TOO_SOON
               ? guest->drawing
               : WIRE_DRAWING_OPEN;
}

void audience_note_new_round(Attendant *attendant) {
    for (Doodle *doodle = attendant->doodles.items;
         doodle < attendant->doodles.items + DOODLES_KEPT; doodle++) {
        doodle->is_in_round = false;
        doodle->state = doodle->state == WIRE_DRAWING_DROPPED ? WIRE_DRAWING_QUEUED : doodle->state;
    }
}

static void follow_gifts(Attendant *attendant) {
    LIST_EACH (gift, attendant->world.session->runner.sim->gifts) {
        Doodle *doodle = doodles_find(&attendant->doodles, gift->number);
        if (doodle && doodle->is_in_round)
            gifts_rename(attendant->world.session->runner.sim, gift->number, doodle->drawing.name);
        if (doodle && doodle->state == WIRE_DRAWING_DROPPED && gift->state == GIFT_STUCK)
            doodle->state = WIRE_DRAWING_ROLLED_UP;
    }
}

// Returns how many are on the ground.
static int obey_operator(Attendant *attendant) {
    bool needs_approval = house_rules_say(attendant->world.rules->drawings, "approve");
    int dropped = 0;
    for (Doodle *doodle = attendant->doodles.items;
         doodle < attendant->doodles.items + DOODLES_KEPT; doodle++) {
        if (doodle->state == WIRE_DRAWING_HELD || doodle->state == WIRE_DRAWING_QUEUED)
            doodle->state =
                needs_approval && !doodle->is_approved ? WIRE_DRAWING_HELD : WIRE_DRAWING_QUEUED;
        if (are_off(attendant) && (doodles_is_pending(doodle) || doodle->is_in_round))
            doodle->state = WIRE_DRAWING_REMOVED;
        if (doodle->state == WIRE_DRAWING_REMOVED && doodle->is_in_round) {
            runner_take_back(&attendant->world.session->runner, doodle->number);
            doodle->is_in_round = false;
        }
        dropped += doodle->state == WIRE_DRAWING_DROPPED;
    }
    return dropped;
}

// So that the logbook is written when one comes, goes or is approved.
static void note_changes(Attendant *attendant) {
    uint64_t digest = HASH_START;
    for (Doodle *doodle = attendant->doodles.items;
         doodle < attendant->doodles.items + DOODLES_KEPT; doodle++) {
        if (doodles_is_pending(doodle))
            digest =
                hash_bytes(digest, &doodle->number, sizeof doodle->number) + doodle->is_approved;
    }
    attendant->stand.revision += digest != attendant->doodles_digest;
    attendant->doodles_digest = digest;
}

void audience_tend(Attendant *attendant, double elapsed_s) {
    for (MarqueeCheer *cheer = attendant->marquee.cheers;
         cheer < attendant->marquee.cheers + MARQUEE_CHEERS; cheer++) {
        cheer->age_s += elapsed_s;
        if (cheer->age_s >= MARQUEE_CHEER_S)
            *cheer = (MarqueeCheer){0};
    }
    Session *session = attendant->world.session;
    follow_gifts(attendant);
    note_changes(attendant);
    int dropped = obey_operator(attendant), places[SIM_MAX_BALLS],
        count = places_on_show(session, places);
    Doodle *next = doodles_oldest(&attendant->doodles, WIRE_DRAWING_QUEUED);
    if (!next || attendant->show != SHOW_PLAYER || session->phase != PHASE_PLAYING ||
        dropped >= TUNING.most_waiting || attendant->stand.now_s < attendant->drops_from_s ||
        !runner_give(&session->runner, places[next->number % count], &next->drawing, next->number))
        return;
    next->state = WIRE_DRAWING_DROPPED;
    next->is_in_round = true;
    attendant->drops_from_s = attendant->stand.now_s + TUNING.drop_s;
}
