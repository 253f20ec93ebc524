#include "protocol/codec.h"

#include <math.h>
#include <string.h>

static const float MAX_ACCEL_M_S2 = 80, MAX_SECONDS = 1e7f, MAX_DIAMETER_M = 1e9f;

void wire_append(WireBytes *bytes, const void *more, size_t size) {
    LIST_RESERVE(*bytes, bytes->count + (int)size);
    if (size)
        memcpy(bytes->items + bytes->count, more, size);
    bytes->count += (int)size;
}

void wire_consume(WireBytes *bytes, size_t size) {
    bytes->count -= (int)size;
    if (size)
        memmove(bytes->items, bytes->items + size, (size_t)bytes->count);
}

// Writes fields where it has an output, and reads them otherwise. So each message is described
// once, and its two directions cannot disagree.
typedef struct {
    WireBytes *output;
    WireReader input;
    bool unusable;
} Cursor;

static const uint8_t *take(Cursor *cursor, size_t size) {
    if (size > cursor->input.size) {
        cursor->unusable = true;
        return NULL;
    }
    const uint8_t *start = cursor->input.bytes;
    cursor->input = (WireReader){start + size, cursor->input.size - size};
    return start;
}

static void pass_bytes(Cursor *cursor, void *bytes, size_t size) {
    if (cursor->output) {
        wire_append(cursor->output, bytes, size);
        return;
    }
    const uint8_t *start = take(cursor, size);
    if (start)
        memcpy(bytes, start, size);
}

// Big-endian. Returns the value written or read.
static uint32_t pass_integer(Cursor *cursor, uint32_t value, size_t size) {
    uint8_t bytes[4] = {value >> 24, value >> 16, value >> 8, value};
    pass_bytes(cursor, bytes + sizeof bytes - size, size);
    return (uint32_t)bytes[0] << 24 | bytes[1] << 16 | bytes[2] << 8 | bytes[3];
}

#define PASS_U8(field) ((field) = pass_integer(cursor, (field), 1))
#define PASS_U16(field) ((field) = pass_integer(cursor, (field), 2))
#define PASS_U32(field) ((field) = pass_integer(cursor, (field), 4))

// A value from a later version becomes `unknown`.
static uint32_t pass_choice(Cursor *cursor, uint32_t value, uint32_t last, uint32_t unknown) {
    PASS_U8(value);
    return value <= last ? value : unknown;
}

// Reading clamps to the range. One value that is not finite zeroes them all and gives false.
static bool pass_floats(Cursor *cursor, float *values, int count, float min, float max) {
    bool finite = true;
    for (int i = 0; i < count; i++) {
        uint32_t bits;
        memcpy(&bits, &values[i], sizeof bits);
        PASS_U32(bits);
        memcpy(&values[i], &bits, sizeof bits);
        finite = finite && isfinite(values[i]);
    }
    for (int i = 0; i < count; i++)
        values[i] = finite ? fminf(fmaxf(values[i], min), max) : 0;
    return finite;
}

// A count and that many bytes. Reading keeps as many as fit.
static void pass_counted(Cursor *cursor, void *bytes, size_t count, size_t capacity) {
    PASS_U8(count);
    size_t kept = count < capacity ? count : capacity;
    pass_bytes(cursor, bytes, kept);
    if (count > kept)
        take(cursor, count - kept);
}

static void pass_text(Cursor *cursor, char *text, size_t capacity) {
    pass_counted(cursor, text, strnlen(text, capacity - 1), capacity - 1);
}

// Whether to go on to fields that a sender may leave off.
static bool has_more(const Cursor *cursor) {
    return cursor->output || cursor->input.size > 0;
}

static void pass_nothing(Cursor *cursor, WireMessage *message) {
    (void)cursor;
    (void)message;
}

static void pass_hello(Cursor *cursor, WireMessage *message) {
    WireHello *hello = &message->hello;
    PASS_U8(hello->oldest_version);
    PASS_U8(hello->newest_version);
    pass_bytes(cursor, hello->token.bytes, WIRE_TOKEN_SIZE);
    pass_text(cursor, hello->code, sizeof hello->code);
    pass_text(cursor, hello->language, sizeof hello->language);
}

static void pass_welcome(Cursor *cursor, WireMessage *message) {
    PASS_U8(message->welcome.version);
    pass_bytes(cursor, message->welcome.token.bytes, WIRE_TOKEN_SIZE);
    PASS_U16(message->welcome.https_port);
    PASS_U32(message->welcome.visit);
}

static void pass_refusal(Cursor *cursor, WireMessage *message) {
    PASS_U8(message->refusal.reason);
    pass_text(cursor, message->refusal.text, sizeof message->refusal.text);
}

static void pass_attach(Cursor *cursor, WireMessage *message) {
    pass_bytes(cursor, message->token.bytes, WIRE_TOKEN_SIZE);
    if (has_more(cursor))
        PASS_U32(message->visit);
}

static void pass_input(Cursor *cursor, WireMessage *message) {
    WireInput *input = &message->input;
    PASS_U32(input->sequence);
    PASS_U8(input->has_accel);
    input->has_accel &= pass_floats(cursor, input->accel, 3, -MAX_ACCEL_M_S2, MAX_ACCEL_M_S2);
    PASS_U8(input->has_stick);
    input->has_stick &= pass_floats(cursor, input->stick, 2, -1, 1);
    PASS_U8(input->touching);
    PASS_U8(input->stroke);
    input->touching &= pass_floats(cursor, input->touch_start, 2, 0, 1);
    input->touching &= pass_floats(cursor, input->touch, 2, 0, 1);
    size_t count = WIRE_BUTTON_COUNT;
    while (count > WIRE_BUTTON_MENU && input->presses[count - 1] == 0)
        count--;
    pass_counted(cursor, input->presses, count, WIRE_BUTTON_COUNT);
}

static void pass_view(Cursor *cursor, WireMessage *message) {
    PASS_U16(message->view.width);
    PASS_U16(message->view.height);
    PASS_U8(message->view.frames_per_s);
}

static void pass_frame(Cursor *cursor, WireMessage *message) {
    WireFrame *frame = &message->frame;
    PASS_U32(frame->number);
    PASS_U32(frame->input_sequence);
    PASS_U32(frame->png_size);
    if (cursor->output)
        wire_append(cursor->output, frame->png, frame->png_size);
    else
        frame->png = take(cursor, frame->png_size);
}

static void pass_frame_number(Cursor *cursor, WireMessage *message) {
    PASS_U32(message->frame_number);
}

static void pass_coaching(Cursor *cursor, WireCoaching *coaching) {
    PASS_U8(coaching->hints_off);
    PASS_U8(coaching->offers_restart);
    PASS_U8(coaching->teaches_roll);
    PASS_U8(coaching->teaches_look);
    pass_floats(cursor, &coaching->near_miss_m, 1, 0, MAX_DIAMETER_M);
    pass_text(cursor, coaching->near_miss_name, sizeof coaching->near_miss_name);
    pass_text(cursor, coaching->hint, sizeof coaching->hint);
}

// Reading keeps as many as fit.
static void pass_rows(Cursor *cursor, WireRow *rows, uint8_t *row_count, int most) {
    int count = PASS_U8(*row_count);
    *row_count = (uint8_t)(count < most ? count : most);
    for (int i = 0; i < count; i++) {
        WireRow *row = i < most ? &rows[i] : &(WireRow){.label = ""};
        pass_text(cursor, row->label, sizeof row->label);
        pass_text(cursor, row->detail, sizeof row->detail);
        pass_text(cursor, row->picture, sizeof row->picture);
    }
}

static void pass_menu(Cursor *cursor, WireMenu *menu) {
    PASS_U8(menu->offered);
    PASS_U8(menu->shows_picture);
    pass_text(cursor, menu->title, sizeof menu->title);
    pass_rows(cursor, menu->rows, &menu->row_count, WIRE_MOST_ROWS);
}

static void pass_status(Cursor *cursor, WireMessage *message) {
    WireStatus *status = &message->status;
    // A later version's phase still has a picture and controls.
    status->phase = pass_choice(cursor, status->phase, WIRE_PHASE_TIME_UP, WIRE_PHASE_PLAYING);
    PASS_U8(status->steering);
    PASS_U8(status->counts_down);
    pass_floats(cursor, &status->seconds, 1, 0, MAX_SECONDS);
    pass_floats(cursor, &status->diameter_m, 1, 0, MAX_DIAMETER_M);
    pass_floats(cursor, &status->progress, 1, 0, 1);
    PASS_U32(status->picked);
    pass_floats(cursor, status->move, 2, -1, 1);
    pass_text(cursor, status->message, sizeof status->message);
    if (!has_more(cursor))
        return;
    pass_coaching(cursor, &status->coaching);
    if (!has_more(cursor))
        return;
    PASS_U8(status->hides_clock);
    PASS_U8(status->player);
    pass_menu(cursor, &status->menu);
    if (!has_more(cursor))
        return;
    pass_rows(cursor, status->menu.cards, &status->menu.card_count, WIRE_MOST_CARDS);
    PASS_U8(status->reduces_motion);
    pass_text(cursor, status->goal, sizeof status->goal);
    pass_text(cursor, status->headline, sizeof status->headline);
    pass_text(cursor, status->summary, sizeof status->summary);
    if (has_more(cursor))
        pass_text(cursor, status->speech, sizeof status->speech);
}

static void pass_event(Cursor *cursor, WireMessage *message) {
    PASS_U8(message->event.type);
    cursor->unusable |= message->event.type > WIRE_EVENT_WON;
    pass_floats(cursor, &message->event.strength, 1, 0, 1);
}

static void pass_result(Cursor *cursor, WireResult *result) {
    PASS_U32(result->score);
    PASS_U8(result->won);
    pass_floats(cursor, &result->diameter_m, 1, 0, MAX_DIAMETER_M);
    PASS_U32(result->picked);
    // A rank that does not fit is none here, and comes whole at the ticket's end.
    bool fits = result->rank_of <= UINT16_MAX;
    uint32_t rank = pass_integer(cursor, fits ? result->rank : 0, 2),
             rank_of = pass_integer(cursor, fits ? result->rank_of : 0, 2);
    result->rank = fits ? rank : result->rank;
    result->rank_of = fits ? rank_of : result->rank_of;
    pass_text(cursor, result->likeness, sizeof result->likeness);
    pass_text(cursor, result->haul, sizeof result->haul);
}

static void pass_ticket(Cursor *cursor, WireMessage *message) {
    WireTicket *ticket = &message->ticket;
    ticket->stage = pass_choice(cursor, ticket->stage, WIRE_STAGE_FINISHED, WIRE_STAGE_WAITING);
    ticket->remark =
        pass_choice(cursor, ticket->remark, WIRE_REMARK_NEWCOMERS_FIRST, WIRE_REMARK_NONE);
    PASS_U8(ticket->house);
    PASS_U8(ticket->setting_up);
    PASS_U16(ticket->place);
    pass_floats(cursor, &ticket->seconds, 1, 0, MAX_SECONDS);
    PASS_U32(ticket->wish);
    ticket->name_verdict =
        pass_choice(cursor, ticket->name_verdict, WIRE_NAME_TAKEN, WIRE_NAME_BLOCKED);
    pass_text(cursor, ticket->name, sizeof ticket->name);
    pass_result(cursor, &ticket->result);
    if (!has_more(cursor))
        return;
    PASS_U8(ticket->takes_cheers);
    ticket->drawing =
        pass_choice(cursor, ticket->drawing, WIRE_DRAWING_REMOVED, WIRE_DRAWING_CLOSED);
    if (!has_more(cursor))
        return;
    PASS_U8(ticket->has_answered);
    PASS_U32(ticket->result.rank);
    PASS_U32(ticket->result.rank_of);
    pass_text(cursor, ticket->result.winner, sizeof ticket->result.winner);
    pass_text(cursor, ticket->result.summary, sizeof ticket->result.summary);
}

static void pass_wish(Cursor *cursor, WireMessage *message) {
    PASS_U32(message->wish.number);
    PASS_U8(message->wish.kind);
    pass_text(cursor, message->wish.text, sizeof message->wish.text);
    if (!has_more(cursor))
        return;
    WireStroke *stroke = &message->wish.stroke;
    PASS_U32(stroke->color);
    size_t count = PASS_U8(stroke->count);
    stroke->count = count < WIRE_MOST_POINTS ? (uint8_t)count : WIRE_MOST_POINTS;
    pass_bytes(cursor, stroke->points, sizeof stroke->points[0] * stroke->count);
    if (count > stroke->count)
        take(cursor, sizeof stroke->points[0] * (count - stroke->count));
}

static void (*const LAYOUTS[])(Cursor *, WireMessage *) = {
    [WIRE_HELLO] = pass_hello,         [WIRE_WELCOME] = pass_welcome,
    [WIRE_REFUSAL] = pass_refusal,     [WIRE_ATTACH] = pass_attach,
    [WIRE_GOODBYE] = pass_nothing,     [WIRE_INPUT] = pass_input,
    [WIRE_VIEW] = pass_view,           [WIRE_FRAME] = pass_frame,
    [WIRE_NOTICE] = pass_frame_number, [WIRE_ACK] = pass_frame_number,
    [WIRE_STATUS] = pass_status,       [WIRE_EVENT] = pass_event,
    [WIRE_ALIVE] = pass_nothing,       [WIRE_TICKET] = pass_ticket,
    [WIRE_WISH] = pass_wish,
};

void wire_write(WireBytes *bytes, const WireMessage *message) {
    Cursor cursor = {.output = bytes};
    WireMessage scratch = *message;
    pass_integer(&cursor, message->type, 1);
    int length_at = bytes->count;
    pass_integer(&cursor, 0, 4);
    int fields_at = bytes->count;
    LAYOUTS[message->type](&cursor, &scratch);

    int end = bytes->count;
    bytes->count = length_at;
    pass_integer(&cursor, (uint32_t)(end - fields_at), 4);
    bytes->count = end;
}

bool wire_read(WireReader *reader, WireMessage *message) {
    while (reader->size >= WIRE_HEADER_SIZE) {
        Cursor envelope = {.input = *reader};
        int type = (int)pass_integer(&envelope, 0, 1);
        size_t length = pass_integer(&envelope, 0, 4);
        Cursor fields = {.input = {take(&envelope, length), length}};
        if (envelope.unusable)
            return false;
        *reader = envelope.input;
        if (type >= COUNT_OF(LAYOUTS) || !LAYOUTS[type])
            continue;
        memset(message, 0, sizeof *message);
        message->type = type;
        LAYOUTS[type](&fields, message);
        if (!fields.unusable)
            return true;
    }
    return false;
}
