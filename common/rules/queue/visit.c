#include "rules/queue/visit.h"

#include <math.h>
#include <string.h>

static const float MOVED_M_S2 = 0.8f; // about five degrees of tilt
static const float STICK_PUSH = 0.1f;
static const double FRESH_S = 1;

bool visit_hear_wish(Queue *queue, HeardPhone *heard, Visitor *visitor, const WireWish *wish) {
    if (wish->number <= heard->wish)
        return false;
    heard->wish = wish->number;
    if (wish->kind < WIRE_WISH_RENAME)
        queue_wish(queue, visitor, (WireWishKind)wish->kind);
    return wish->kind >= WIRE_WISH_RENAME;
}

static bool was_touched(const WireInput *before, const WireInput *now) {
    return before->stroke != now->stroke || before->touch[0] != now->touch[0] ||
           before->touch[1] != now->touch[1] ||
           memcmp(before->presses, now->presses, sizeof before->presses) != 0 ||
           (now->has_stick && hypotf(now->stick[0], now->stick[1]) > STICK_PUSH);
}

static bool was_moved(HeardPhone *heard, const WireInput *input) {
    vec3s accel = {{input->accel[0], input->accel[1], input->accel[2]}};
    if (!input->has_accel || glms_vec3_distance(accel, heard->resting_accel) < MOVED_M_S2)
        return false;
    heard->resting_accel = accel;
    return true;
}

void visit_hear_input(Queue *queue, HeardPhone *heard, Visitor *visitor, const ServerPhone *phone) {
    const WireInput *input = &phone->input;
    if (input->sequence == heard->input.sequence || phone->silent_s > FRESH_S)
        return;
    bool is_first = !heard->has_steered, confirms = input->presses[WIRE_BUTTON_CONFIRM] !=
                                                    heard->input.presses[WIRE_BUTTON_CONFIRM];
    // A phone in a pocket moves too, so only a touch answers a call.
    bool stirs = was_touched(&heard->input, input) ||
                 (was_moved(heard, input) && visitor->stage == WIRE_STAGE_PLAYING);
    heard->input = *input;
    heard->has_steered = true;
    // A client that never wishes says all of it with input.
    if (!heard->wish &&
        (confirms || (is_first && !visitor->house && visitor->stage != WIRE_STAGE_FINISHED)))
        queue_wish(queue, visitor, WIRE_WISH_READY);
    else if (stirs)
        queue_stir(queue, visitor);
}

WireTicket visit_ticket(const Queue *queue, const HeardPhone *heard, const Visitor *visitor) {
    WireTicket ticket = {.stage = visitor->stage,
                         .remark = visitor->remark,
                         .house = visitor->house,
                         .setting_up = visitor->setting_up,
                         .place = (uint16_t)visitor->place,
                         .wish = heard->wish,
                         .name_verdict = heard->name_verdict,
                         .result = visitor->result,
                         .has_answered = visitor->stage == WIRE_STAGE_CALLED &&
                                         queue_has_answered(queue, visitor),
                         .takes_cheers = visitor->stage == WIRE_STAGE_WAITING};
    bool has_ball = visitor->stage == WIRE_STAGE_CALLED || visitor->stage == WIRE_STAGE_PLAYING;
    ticket.seconds =
        (float)(has_ball ? queue_seconds_left(queue) : queue_wait_s(queue, visitor->id));
    memcpy(ticket.name, visitor->name.text, sizeof ticket.name);
    return ticket;
}

ServerCare visit_care(const Queue *queue, const Visitor *visitor) {
    return (ServerCare){.kept = queue_keeps(queue, visitor),
                        .watches = !queue_has_place_in_turn(queue, visitor->id)};
}
