#include "transcript.h"

#include "core/log.h"
#include "names.h"
#include "raw.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static const double BRIEF_GAP_S = 1;

enum { PNG_WIDTH_AT = 16, PNG_HEIGHT_AT = 20, PNG_BITS_AT = 24, PNG_COLOR_AT = 25 };

typedef struct {
    char text[1024];
    size_t length;
} LogText;

__attribute__((format(printf, 2, 3))) static void say(LogText *words, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(words->text + words->length, sizeof words->text - words->length, format, arguments);
    va_end(arguments);
    words->length = strlen(words->text);
}

const char *transcript_way_name(Way way) {
    static const char *const NAMES[] = {"ENet 0", "ENet 1", "ENet 2", "TCP", "request", "socket"};
    return (int)way < COUNT_OF(NAMES) ? NAMES[way] : "other";
}

static const char *token_word(const WireToken *token) {
    return memcmp(token, &(WireToken){{0}}, sizeof *token) ? "token (hidden)" : "no token";
}

static void describe_input(LogText *words, const WireInput *input) {
    say(words, " %u", input->sequence);
    if (input->has_accel)
        say(words, ", accel %.2f %.2f %.2f", input->accel[0], input->accel[1], input->accel[2]);
    if (input->has_stick)
        say(words, ", stick %.2f %.2f", input->stick[0], input->stick[1]);
    if (input->stroke || input->touching)
        say(words, ", stroke %d from %.2f %.2f %s %.2f %.2f", input->stroke, input->touch_start[0],
            input->touch_start[1], input->touching ? "to" : "lifted at", input->touch[0],
            input->touch[1]);
    for (int i = 0; i < WIRE_BUTTON_COUNT; i++) {
        if (input->presses[i])
            say(words, ", %s %d", names_word(BUTTON_NAMES, i), input->presses[i]);
    }
}

static void describe_frame(LogText *words, const WireFrame *frame) {
    static const char *const COLORS[] = {"grey", "?", "RGB", "palette", "?", "?", "RGBA", "?"};
    say(words, " %u, input %u, %u bytes", frame->number, frame->input_sequence, frame->png_size);
    if (frame->png_size > PNG_COLOR_AT)
        say(words, ", %ux%u %d-bit %s", raw_u32(frame->png + PNG_WIDTH_AT),
            raw_u32(frame->png + PNG_HEIGHT_AT), frame->png[PNG_BITS_AT],
            COLORS[frame->png[PNG_COLOR_AT] % COUNT_OF(COLORS)]);
}

static void describe_status(LogText *words, int phase, const WireStatus *status) {
    say(words, " %s%s, %.1f s%s, %.2f m, %.0f%%, %u picked, move %.2f %.2f, \"%s\"",
        names_word(PHASE_NAMES, phase), status->steering ? "" : ", watching", status->seconds,
        status->counts_down ? " left" : "", status->diameter_m, 100 * status->progress,
        status->picked, status->move[0], status->move[1], status->message);
    const WireCoaching *coaching = &status->coaching;
    say(words, "%s%s%s%s", coaching->hints_off ? ", hints off" : "",
        coaching->offers_restart ? ", offers restart" : "",
        coaching->teaches_roll ? ", teaches roll" : "",
        coaching->teaches_look ? ", teaches look" : "");
    if (coaching->near_miss_m > 0)
        say(words, ", \"%s\" needs %.2f m", coaching->near_miss_name, coaching->near_miss_m);
    if (coaching->hint[0])
        say(words, ", hint \"%s\"", coaching->hint);
    if (status->headline[0])
        say(words, ", headline \"%s\"", status->headline);
    if (status->speech[0])
        say(words, ", speech \"%s\"", status->speech);
}

static void describe_result(LogText *words, const WireResult *result) {
    say(words, ", score %u: %s, %.2f m, %u picked, rank %u of %u, \"%s\", \"", result->score,
        result->won ? "won" : "not won", result->diameter_m, result->picked, result->rank,
        result->rank_of, result->likeness);
    for (const char *c = result->haul; *c; c++)
        say(words, *c == '\n' ? "; " : "%c", *c);
    say(words, "\"");
    if (result->winner[0])
        say(words, ", winner \"%s\"", result->winner);
}

static void describe_ticket(LogText *words, int stage, const WireTicket *ticket) {
    say(words, " %s", names_word(STAGE_NAMES, stage));
    if (ticket->remark)
        say(words, ", %s", names_word(REMARK_NAMES, (int)ticket->remark));
    say(words, "%s%s, place %d, %.1f s, wish %u, \"%s\"", ticket->house ? ", house" : "",
        ticket->setting_up ? ", setting up" : "", ticket->place, ticket->seconds, ticket->wish,
        ticket->name);
    if (ticket->has_answered)
        say(words, ", answered");
    if (ticket->name_verdict)
        say(words, ", new name %s", names_word(VERDICT_NAMES, (int)ticket->name_verdict));
    if (ticket->drawing > WIRE_DRAWING_OPEN)
        say(words, ", drawing %s", names_word(DRAWING_NAMES, (int)ticket->drawing));
    if (ticket->result.diameter_m > 0)
        describe_result(words, &ticket->result);
}

static void describe_fields(LogText *words, RawMessage raw, const WireMessage *message) {
    switch (message->type) {
    case WIRE_HELLO:
        say(words, " versions %d..%d, %s, code of %zu bytes, language \"%s\"",
            message->hello.oldest_version, message->hello.newest_version,
            token_word(&message->hello.token), strlen(message->hello.code),
            message->hello.language);
        break;
    case WIRE_WELCOME:
        say(words, " version %d, %s, HTTPS port %d", message->welcome.version,
            token_word(&message->welcome.token), message->welcome.https_port);
        break;
    case WIRE_REFUSAL:
        say(words, " %s, \"%s\"", names_word(REFUSAL_NAMES, message->refusal.reason),
            message->refusal.text);
        break;
    case WIRE_ATTACH:
        say(words, " %s", token_word(&message->token));
        break;
    case WIRE_INPUT:
        describe_input(words, &message->input);
        break;
    case WIRE_VIEW:
        say(words, " %dx%d, %d a second", message->view.width, message->view.height,
            message->view.frames_per_s);
        break;
    case WIRE_FRAME:
        describe_frame(words, &message->frame);
        break;
    case WIRE_NOTICE:
    case WIRE_ACK:
        say(words, " %u", message->frame_number);
        break;
    case WIRE_STATUS:
        describe_status(words, raw.fields[0], &message->status);
        break;
    case WIRE_EVENT:
        say(words, " %s, strength %.2f", names_word(EVENT_NAMES, (int)message->event.type),
            message->event.strength);
        break;
    case WIRE_TICKET:
        describe_ticket(words, raw.fields[0], &message->ticket);
        break;
    case WIRE_WISH:
        say(words, " %u, %s", message->wish.number, names_word(WISH_NAMES, message->wish.kind));
        if (message->wish.text[0])
            say(words, " \"%s\"", message->wish.text);
        if (message->wish.stroke.count)
            say(words, " %d points, #%06x", message->wish.stroke.count, message->wish.stroke.color);
        break;
    default:
        break;
    }
}

// What is news in a routine message. Returns false for a type that is always news.
static bool find_gist(const WireMessage *message, uint64_t *gist) {
    *gist = 0;
    if (message->type == WIRE_INPUT) {
        *gist = (uint64_t)message->input.touching << 8 | message->input.stroke;
        for (int i = 0; i < WIRE_BUTTON_COUNT; i++)
            *gist = *gist << 8 | message->input.presses[i];
    } else if (message->type == WIRE_VIEW) {
        *gist = (uint64_t)message->view.width << 16 | message->view.height;
    } else if (message->type == WIRE_STATUS) {
        *gist = message->status.phase << 1 | message->status.steering;
    } else if (message->type == WIRE_TICKET) {
        const WireTicket *ticket = &message->ticket;
        *gist = (uint64_t)ticket->wish << 32 | (uint32_t)ticket->place << 16 | ticket->remark << 8 |
                ticket->stage;
    } else if (message->type == WIRE_WISH) {
        *gist = message->wish.number;
    }
    return message->type == WIRE_ATTACH ||
           (message->type >= WIRE_INPUT && message->type != WIRE_EVENT);
}

// Returns whether to show the message; if so, `words` gains how many like it were not.
static bool is_due(Transcript *transcript, const TappedBytes *overheard, int type, uint64_t gist,
                   double now_s, LogText *words) {
    TranscriptRun *run =
        &transcript->runs[overheard->phone % SERVER_MAX_PHONES][type][overheard->from_phone];
    bool same_phone = run->phone == overheard->phone;
    if (transcript->detail == TRANSCRIPT_BRIEF && same_phone && run->gist == gist &&
        now_s - run->shown_s < BRIEF_GAP_S) {
        run->hidden++;
        return false;
    }
    if (same_phone && run->hidden)
        say(words, "  (after %d not shown)", run->hidden);
    *run = (TranscriptRun){overheard->phone, gist, now_s, 0};
    return true;
}

static void show(const Transcript *transcript, const TappedBytes *overheard, double now_s,
                 LogText *words) {
    // A phone's text may be any bytes, and a terminal acts on some that are not ASCII.
    for (char *c = words->text; overheard->from_phone && *c; c++)
        *c = (unsigned char)*c < 0x80 ? *c : '?';
    char phone[32] = "phone ?";
    if (overheard->phone)
        snprintf(phone, sizeof phone, "phone %u", overheard->phone);
    log_line("%8.3f %s %s %-7s %s", now_s - transcript->start_s, phone,
             overheard->from_phone ? "->" : "<-", transcript_way_name(overheard->way), words->text);
}

static void hear_message(Transcript *transcript, const TappedBytes *overheard, RawMessage raw,
                         double now_s) {
    LogText words = {0};
    WireMessage message;
    uint64_t gist = (uint64_t)raw.type;
    const char *name = raw_type_name(raw.type);
    bool routine = !name;
    if (!name) {
        say(&words, "unknown type %d, %zu bytes", raw.type, raw.size);
    } else if (raw_decode(raw, &message)) {
        say(&words, "%s", name);
        describe_fields(&words, raw, &message);
        routine = find_gist(&message, &gist);
    } else if (raw.type == WIRE_EVENT && !overheard->from_phone) {
        say(&words, "EVENT later");
    } else {
        say(&words, "%s lacks a field: only %zu bytes", name, raw.size);
    }
    if (!routine || is_due(transcript, overheard, name ? raw.type : 0, gist, now_s, &words))
        show(transcript, overheard, now_s, &words);
}

void transcript_hear(Transcript *transcript, const TappedBytes *overheard, double now_s) {
    if (transcript->detail == TRANSCRIPT_OFF)
        return;
    WireReader reader = {overheard->bytes, overheard->size};
    for (RawMessage raw; raw_next(&reader, &raw);)
        hear_message(transcript, overheard, raw, now_s);
    if (reader.size) {
        LogText words = {0};
        say(&words, "%zu bytes that are not a whole message", reader.size);
        show(transcript, overheard, now_s, &words);
    }
}
