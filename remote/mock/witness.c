#include "witness.h"

#include "raw.h"
#include "transcript.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static const struct {
    int stale_inputs;        // in a row; a few requests may overtake each other
    int count_step;          // the most that a wrapping count can fairly rise between two inputs
    double slow_gap_s;       // the promised 100 ms, and room for a busy machine
    int accel_samples;       // to judge by
    double rest_m_s2[2];     // the least and most for their mean length
    double face_down_m_s2;   // mean z below this
    double upside_down_m_s2; // mean y below this
} TUNING = {.stale_inputs = 8,
            .count_step = 32,
            .slow_gap_s = 0.15,
            .accel_samples = 12,
            .rest_m_s2 = {5, 20},
            .face_down_m_s2 = -3,
            .upside_down_m_s2 = -8};

// INPUT's vectors, by their place in its fields.
static const struct {
    const char *name;
    int at, count;
    float min, max;
    NetworkFault fault;
} VECTORS[] = {
    {"accel", 5, 3, -80, 80, FAULT_ACCEL_RANGE},
    {"stick", 18, 2, -1, 1, FAULT_STICK_RANGE},
    {"touch_start", 28, 2, 0, 1, FAULT_TOUCH_RANGE},
    {"touch", 36, 2, 0, 1, FAULT_TOUCH_RANGE},
};

__attribute__((format(printf, 3, 4))) static void note(Witness *witness, NetworkFault fault,
                                                       const char *format, ...) {
    if (witness->faults[fault][0])
        return;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(witness->faults[fault], sizeof witness->faults[fault], format, arguments);
    va_end(arguments);
}

static float float_of(uint32_t bits) {
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static bool is_everyday(float value) {
    return fabsf(value) > 1e-20f && fabsf(value) < 1e6f;
}

// From the bytes, as wire_read has already mended the values.
static void judge_ranges(Witness *witness, const uint8_t *fields) {
    for (int i = 0; i < COUNT_OF(VECTORS); i++) {
        for (int axis = 0; axis < VECTORS[i].count; axis++) {
            uint32_t bits = raw_u32(fields + VECTORS[i].at + 4 * axis);
            float value = float_of(bits), swapped = float_of(__builtin_bswap32(bits));
            if (value != 0 && !is_everyday(value) && fabsf(swapped) > 0.01f &&
                fabsf(swapped) <= VECTORS[i].max)
                note(witness, FAULT_BYTE_ORDER, "%s holds %g, which is %g if little-endian",
                     VECTORS[i].name, value, swapped);
            else if (!isfinite(value))
                note(witness, FAULT_NOT_FINITE, "%s holds a NaN or an infinity", VECTORS[i].name);
            else if (value < VECTORS[i].min || value > VECTORS[i].max)
                note(witness, VECTORS[i].fault, "%s holds %g, outside %g..%g", VECTORS[i].name,
                     value, VECTORS[i].min, VECTORS[i].max);
        }
    }
}

static void judge_accel(Witness *witness, const float accel[3]) {
    if (witness->accel_count == TUNING.accel_samples)
        return;
    for (int axis = 0; axis < 3; axis++)
        witness->accel_sum[axis] += accel[axis];
    witness->accel_length_sum += hypotf(accel[0], hypotf(accel[1], accel[2]));
    if (++witness->accel_count < TUNING.accel_samples || witness->faults[FAULT_BYTE_ORDER][0])
        return;
    const double count = witness->accel_count, length = witness->accel_length_sum / count;
    const double y = witness->accel_sum[1] / count, z = witness->accel_sum[2] / count;
    if (length < TUNING.rest_m_s2[0] || length > TUNING.rest_m_s2[1])
        note(witness, FAULT_ACCEL_UNITS, "accel is %.2f long, where gravity alone is 9.81", length);
    else if (z < TUNING.face_down_m_s2 || y < TUNING.upside_down_m_s2)
        note(witness, FAULT_ACCEL_SIGN, "accel has y %.1f and z %.1f, as if the phone were %s", y,
             z, z < TUNING.face_down_m_s2 ? "face down" : "upside down");
}

static void judge_rate(Witness *witness, double gap_s) {
    if (witness->gap_count == WITNESS_GAPS)
        return;
    witness->gaps_s[witness->gap_count++] = gap_s;
    int slow = 0;
    for (int i = 0; i < witness->gap_count; i++)
        slow += witness->gaps_s[i] > TUNING.slow_gap_s;
    if (slow > 2 * WITNESS_GAPS / 3)
        note(witness, FAULT_SLOW_INPUT, "INPUT comes too seldom: %d of %d gaps were over %.0f ms",
             slow, witness->gap_count, 1000 * TUNING.slow_gap_s);
}

static bool has_jumped(uint8_t before, uint8_t after) {
    return (uint8_t)(after - before) > TUNING.count_step;
}

static void judge_counters(Witness *witness, const WireInput *last, const WireInput *input) {
    const bool first = !witness->visit.inputs;
    for (int i = 0; i < WIRE_BUTTON_COUNT; i++) {
        witness->saw_press |= input->presses[i] != last->presses[i];
        if (has_jumped(last->presses[i], input->presses[i]))
            note(witness, first ? FAULT_COUNTERS_RESTARTED : FAULT_PRESSES_FALL,
                 "presses[%d] went from %s%d to %d", i, first ? "the game's " : "",
                 last->presses[i], input->presses[i]);
    }
    const bool moved_start = input->touch_start[0] != last->touch_start[0] ||
                             input->touch_start[1] != last->touch_start[1];
    if (first && has_jumped(last->stroke, input->stroke))
        note(witness, FAULT_COUNTERS_RESTARTED, "stroke went from the game's %d to %d",
             last->stroke, input->stroke);
    else if (!first && input->touching && input->stroke == last->stroke &&
             (!last->touching || moved_start))
        note(witness, FAULT_STROKE, "%s, but stroke stayed %d",
             last->touching ? "touch_start moved" : "the finger landed", input->stroke);
}

static void hear_input(Witness *witness, const WireInput *input, double now_s) {
    const WireInput *last = &witness->visit.last;
    witness->heard_input_s = now_s;
    if (input->sequence <= last->sequence) {
        bool restarted = !witness->visit.inputs && last->sequence;
        if (++witness->visit.stale_inputs == TUNING.stale_inputs)
            note(witness, restarted ? FAULT_SEQUENCE_RESTARTED : FAULT_SEQUENCE_STUCK,
                 "the game ignores INPUT with sequence %u, as it has had %u", input->sequence,
                 last->sequence);
        return;
    }
    if (!last->sequence && input->sequence > UINT16_MAX &&
        __builtin_bswap32(input->sequence) <= UINT8_MAX)
        note(witness, FAULT_BYTE_ORDER, "the first sequence is %u, which is %u if little-endian",
             input->sequence, __builtin_bswap32(input->sequence));
    judge_counters(witness, last, input);
    if (witness->visit.inputs)
        judge_rate(witness, now_s - witness->visit.last_s);
    if (input->has_accel)
        judge_accel(witness, input->accel);
    witness->saw_stick |= input->has_stick;
    witness->saw_touch |= input->touching;
    witness->inputs++;
    witness->visit.inputs++;
    witness->visit.stale_inputs = 0;
    witness->visit.last = *input;
    witness->visit.last_s = now_s;
}

static void hear_hello(Witness *witness, const WireHello *hello) {
    static const char TAG_LETTERS[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-";
    witness->hellos_since_goodbye += witness->goodbye_s > 0;
    if (hello->language[strspn(hello->language, TAG_LETTERS)])
        note(witness, FAULT_LANGUAGE, "HELLO's language has more than letters, digits and hyphens");
    if (witness->dropped && !witness->goodbye_s &&
        memcmp(&hello->token, &witness->token, sizeof hello->token) != 0)
        note(witness, FAULT_TOKEN_FORGOTTEN, "it came back without its token");
}

static bool is_right_way(WireType type, Way way) {
    if (way > WAY_TCP)
        return true;
    if (type == WIRE_VIEW || type == WIRE_ACK)
        return way == WAY_TCP;
    return (type != WIRE_HELLO || way == WAY_ENET_RELIABLE) &&
           (type != WIRE_INPUT || way == WAY_ENET_STATE);
}

static void hear_client(Witness *witness, const TappedBytes *overheard, RawMessage raw,
                        double now_s) {
    const char *name = raw_type_name(raw.type);
    WireMessage message;
    if (!name)
        return;
    if (!raw_decode(raw, &message)) {
        note(witness, FAULT_SHORT_MESSAGE, "%s lacks a field: it has only %zu bytes", name,
             raw.size);
        return;
    }
    if (!is_right_way(message.type, overheard->way))
        note(witness, FAULT_WRONG_WAY, "%s came by %s", name, transcript_way_name(overheard->way));
    switch (message.type) {
    case WIRE_HELLO:
        hear_hello(witness, &message.hello);
        break;
    case WIRE_INPUT:
        judge_ranges(witness, raw.fields);
        if (overheard->phone)
            hear_input(witness, &message.input, now_s);
        break;
    case WIRE_VIEW:
        witness->visit.has_view |= overheard->phone && message.view.width && message.view.height;
        break;
    case WIRE_ACK:
        if (message.frame_number <= witness->sent_frame) {
            if (message.frame_number > witness->acknowledged_frame)
                witness->acknowledged_frame = message.frame_number;
        } else if (overheard->phone) {
            note(witness, FAULT_ACK_AHEAD, "it acknowledged frame %u, but the newest is %u",
                 message.frame_number, witness->sent_frame);
        }
        break;
    case WIRE_GOODBYE:
        witness->left = true;
        break;
    case WIRE_ATTACH:
    case WIRE_ALIVE:
    case WIRE_WISH:
        break;
    default:
        note(witness, FAULT_GAME_MESSAGE, "it sent %s, which only the game sends", name);
    }
}

static void hear_game(Witness *witness, const WireMessage *message, double now_s) {
    if (message->type == WIRE_WELCOME) {
        if (memcmp(&witness->token, &message->welcome.token, sizeof witness->token) != 0)
            witness->sent_frame = witness->acknowledged_frame = 0;
        witness->welcomes++;
        witness->left = false;
        witness->token = message->welcome.token;
        memset(&witness->visit, 0, sizeof witness->visit);
    } else if (message->type == WIRE_INPUT) {
        witness->visit.last = message->input;
    } else if (message->type == WIRE_FRAME) {
        witness->sent_frame = message->frame.number;
    } else if (message->type == WIRE_GOODBYE && !witness->goodbye_s) {
        witness->goodbye_s = now_s;
    } else if (message->type == WIRE_REFUSAL && message->refusal.reason == WIRE_REFUSAL_VERSION) {
        witness->refused = true;
        note(witness, FAULT_WRONG_VERSION, "HELLO was refused: no version in common");
    } else if (message->type == WIRE_REFUSAL &&
               message->refusal.reason == WIRE_REFUSAL_WRONG_CODE) {
        witness->refused = true;
        note(witness, FAULT_WRONG_CODE, "HELLO was refused: wrong code");
    }
}

// After a second HELLO, or a drop, the older connections rightly have no seat.
static void judge_stranger(Witness *witness, const TappedBytes *overheard) {
    RawMessage first;
    if (witness->welcomes > 1 || witness->dropped || witness->left ||
        !raw_next(&(WireReader){overheard->bytes, overheard->size}, &first))
        return;
    if (first.type == WIRE_ATTACH && witness->welcomes)
        note(witness, FAULT_WRONG_TOKEN, "ATTACH did not name its seat");
    else if (first.type != WIRE_ATTACH && first.type != WIRE_HELLO && raw_type_name(first.type))
        note(witness, FAULT_NO_SEAT, "%s came by %s before any HELLO or ATTACH there",
             raw_type_name(first.type), transcript_way_name(overheard->way));
}

void witness_hear(Witness *witness, const TappedBytes *overheard, double now_s) {
    if (overheard->from_phone && !overheard->phone)
        judge_stranger(witness, overheard);
    WireReader reader = {overheard->bytes, overheard->size};
    WireMessage message;
    for (RawMessage raw; raw_next(&reader, &raw);) {
        if (overheard->from_phone)
            hear_client(witness, overheard, raw, now_s);
        else if (raw_decode(raw, &message))
            hear_game(witness, &message, now_s);
    }
    if (reader.size && overheard->way != WAY_TCP)
        note(witness, FAULT_HALF_MESSAGE, "%zu bytes came by %s that are not a whole message",
             reader.size, transcript_way_name(overheard->way));
}
