// The public face of client.h: its own types, so that the wire's can change, and decoded frames.
#include <korokoro_client.h>

#include "client/client.h"
#include "platform/clock.h"
#include "protocol/codec.h"

#include <math.h>
#include <png.h>
#include <string.h>

static const double REPEAT_S = 0.05, PHOTO_TURN_S = 0.02;

#define SAME(public, wire) _Static_assert((int)(public) == (int)(wire), "passed on by value")
SAME(KOROKORO_DEFAULT_PORT, WIRE_DEFAULT_PORT);
SAME(KOROKORO_STATE_NO_PICTURES, CLIENT_NO_PICTURES);
SAME(KOROKORO_STATE_FAILED, CLIENT_FAILED);
SAME(KOROKORO_BUTTON_FIRST_ROW, WIRE_BUTTON_FIRST_ROW);
SAME(KOROKORO_MOST_ROWS, WIRE_MOST_ROWS);
SAME(KOROKORO_PHASE_TIME_UP, WIRE_PHASE_TIME_UP);
SAME(KOROKORO_MOMENT_WON, WIRE_EVENT_WON);
SAME(KOROKORO_STAGE_FINISHED, WIRE_STAGE_FINISHED);
SAME(KOROKORO_REMARK_NEWCOMERS_FIRST, WIRE_REMARK_NEWCOMERS_FIRST);
SAME(KOROKORO_NAME_BLOCKED, WIRE_NAME_BLOCKED);
SAME(KOROKORO_WISH_CHEER, WIRE_WISH_CHEER);
SAME(KOROKORO_DRAWING_REMOVED, WIRE_DRAWING_REMOVED);
SAME(KOROKORO_NAME_TAKEN, WIRE_NAME_TAKEN);
SAME(KOROKORO_MOST_CARDS, WIRE_MOST_CARDS);
SAME(sizeof(KorokoroToken), sizeof(WireToken));

struct KorokoroClient {
    Client *link; // NULL where it could not even start
    Error failure;
    KorokoroState told_state;
    bool input_changed;
    double sent_s;
    uint32_t welcomes;

    WireMessage message; // the source of what follows
    WireBytes pixels;
    KorokoroEvent event;
    KorokoroFrame frame;
    KorokoroStatus status;
    KorokoroMenu menu;
    KorokoroRow rows[KOROKORO_MOST_ROWS], cards[KOROKORO_MOST_CARDS];
    KorokoroMoment moment;
    KorokoroCounts counts;

    WireTicket wire_ticket; // the source of the next two, which outlast the event
    KorokoroTicket ticket;
    KorokoroResult result;
};

KorokoroClient *korokoro_open(const char *host, int port, const char *code, const char *language) {
    return korokoro_resume(host, port, code, language, (KorokoroToken){{0}});
}

KorokoroClient *korokoro_resume(const char *host, int port, const char *code, const char *language,
                                KorokoroToken token) {
    ClientConfig config = {.host = host, .port = port, .code = code};
    config.patient = memcmp(&config.token, &token, sizeof token) != 0;
    memcpy(&config.token, &token, sizeof token);
    KorokoroClient *client = memory_zeroed(1, sizeof *client);
    if (!host || port < 1 || port > UINT16_MAX)
        error_set(&client->failure, "give the game's address, and a port from 1 to 65535");
    else if (!code || strlen(code) > WIRE_MAX_CODE_SIZE)
        error_set(&client->failure, "give the code on the game's screen");
    else
        client->link = client_open(&config, &client->failure);
    if (client->link && language)
        client_set_language(client->link, language);
    return client;
}

void korokoro_close(KorokoroClient *client) {
    if (client && client->link)
        client_leave(client->link);
    korokoro_suspend(client);
}

void korokoro_suspend(KorokoroClient *client) {
    if (!client)
        return;
    client_close(client->link);
    LIST_FREE(client->pixels);
    free(client);
}

KorokoroToken korokoro_token(const KorokoroClient *client) {
    KorokoroToken token = {{0}};
    if (client->link) {
        WireToken wire = client_token(client->link);
        memcpy(&token, &wire, sizeof token);
    }
    return token;
}

static int within(int value, int most) {
    return value < 0 ? 0 : value > most ? most : value;
}

void korokoro_set_view(KorokoroClient *client, int width, int height, int frames_per_s) {
    if (client->link)
        client_set_view(client->link, (WireView){(uint16_t)within(width, UINT16_MAX),
                                                 (uint16_t)within(height, UINT16_MAX),
                                                 (uint8_t)within(frames_per_s, UINT8_MAX)});
}

static void decode(KorokoroFrame *frame, WireBytes *pixels) {
    png_image image = {.version = PNG_IMAGE_VERSION};
    if (png_image_begin_read_from_memory(&image, frame->png, frame->png_size) &&
        image.width <= WIRE_MAX_PICTURE_SIDE && image.height <= WIRE_MAX_PICTURE_SIDE) {
        image.format = PNG_FORMAT_RGBA;
        LIST_RESERVE(*pixels, (int)PNG_IMAGE_SIZE(image));
        if (png_image_finish_read(&image, NULL, pixels->items, 0, NULL)) {
            frame->width = (int)image.width;
            frame->height = (int)image.height;
            frame->rgba = pixels->items;
        }
    }
    png_image_free(&image);
}

static void keep_ticket(KorokoroClient *client, const WireTicket *newest) {
    client->wire_ticket = *newest;
    const WireTicket *ticket = &client->wire_ticket;
    const WireResult *result = &ticket->result;
    client->result = (KorokoroResult){.score = result->score,
                                      .won = result->won,
                                      .diameter_m = result->diameter_m,
                                      .picked = result->picked,
                                      .rank = (int)(result->rank & INT32_MAX),
                                      .rank_of = (int)(result->rank_of & INT32_MAX),
                                      .likeness = result->likeness,
                                      .haul = result->haul,
                                      .winner = result->winner,
                                      .summary = result->summary};
    client->ticket = (KorokoroTicket){.stage = (KorokoroStage)ticket->stage,
                                      .remark = (KorokoroRemark)ticket->remark,
                                      .house = ticket->house,
                                      .setting_up = ticket->setting_up,
                                      .place = ticket->place,
                                      .seconds = ticket->seconds,
                                      .name_verdict = (KorokoroNameVerdict)ticket->name_verdict,
                                      .name = ticket->name,
                                      .result = result->diameter_m > 0 ? &client->result : NULL,
                                      .takes_cheers = ticket->takes_cheers,
                                      .drawing = (KorokoroDrawing)ticket->drawing,
                                      .has_answered = ticket->has_answered};
}

static bool take_photo(KorokoroClient *client) {
    WireReader png;
    if (!client_take_photo(client->link, &png))
        return false;
    client->frame = (KorokoroFrame){.png = png.bytes, .png_size = png.size};
    if (png.size)
        decode(&client->frame, &client->pixels);
    client->event = (KorokoroEvent){.photo = &client->frame};
    return true;
}

static void lend_rows(KorokoroRow *to, const WireRow *rows, int count) {
    for (int i = 0; i < count; i++)
        to[i] = (KorokoroRow){rows[i].label, rows[i].detail, rows[i].picture};
}

static const KorokoroMenu *menu_of(KorokoroClient *client, const WireMenu *menu) {
    lend_rows(client->rows, menu->rows, menu->row_count);
    lend_rows(client->cards, menu->cards, menu->card_count);
    client->menu = (KorokoroMenu){menu->title,  menu->shows_picture, menu->row_count,
                                  client->rows, menu->card_count,    client->cards};
    return menu->row_count ? &client->menu : NULL;
}

static KorokoroEvent event_of(KorokoroClient *client, const WireMessage *message) {
    if (message->type == WIRE_TICKET)
        return (KorokoroEvent){.ticket = &client->ticket};
    if (message->type == WIRE_FRAME) {
        client->frame = (KorokoroFrame){.png = message->frame.png,
                                        .png_size = message->frame.png_size,
                                        .input_sequence = message->frame.input_sequence};
        decode(&client->frame, &client->pixels);
        // Only now, so that a device that decodes slowly is sent less.
        client_acknowledge(client->link, message->frame.number);
        return (KorokoroEvent){.frame = &client->frame};
    }
    if (message->type == WIRE_EVENT) {
        client->moment =
            (KorokoroMoment){(KorokoroMomentType)message->event.type, message->event.strength};
        return (KorokoroEvent){.moment = &client->moment};
    }
    const WireStatus *status = &message->status;
    client->status = (KorokoroStatus){.phase = (KorokoroPhase)status->phase,
                                      .steering = status->steering,
                                      .counts_down = status->counts_down,
                                      .seconds = status->seconds,
                                      .diameter_m = status->diameter_m,
                                      .progress = status->progress,
                                      .picked = status->picked,
                                      .move = {status->move[0], status->move[1]},
                                      .message = status->message,
                                      .hints_off = status->coaching.hints_off,
                                      .offers_restart = status->coaching.offers_restart,
                                      .teaches_roll = status->coaching.teaches_roll,
                                      .teaches_look = status->coaching.teaches_look,
                                      .near_miss_m = status->coaching.near_miss_m,
                                      .near_miss_name = status->coaching.near_miss_name,
                                      .hint = status->coaching.hint,
                                      .hides_clock = status->hides_clock,
                                      .player = status->player,
                                      .offers_menu = status->menu.offered,
                                      .menu = menu_of(client, &status->menu),
                                      .reduces_motion = status->reduces_motion,
                                      .goal = status->goal,
                                      .headline = status->headline,
                                      .summary = status->summary,
                                      .speech = status->speech};
    return (KorokoroEvent){.status = &client->status};
}

const KorokoroEvent *korokoro_poll(KorokoroClient *client, int timeout_ms) {
    double deadline_s = clock_seconds() + timeout_ms / 1000.0;
    for (bool tried = false; client->told_state == korokoro_state(client); tried = true) {
        double wait_s = deadline_s - clock_seconds();
        if (tried && wait_s <= 0)
            return NULL;
        if (client->told_state == KOROKORO_STATE_FAILED) {
            clock_sleep(wait_s);
            return NULL;
        }
        if (take_photo(client))
            return &client->event;
        bool found = client_next(client->link, fmin(wait_s, PHOTO_TURN_S), &client->message);
        // Now, even where another event comes first, so that it agrees with the count of wishes.
        if (client_ticket(client->link))
            keep_ticket(client, client_ticket(client->link));
        ClientCounts counts = client_counts(client->link);
        client->counts = (KorokoroCounts){counts.frames, counts.notices, counts.png_bytes};
        // What was sent while the lines changed over did not count, so the next is due at once.
        client->input_changed |= counts.welcomes != client->welcomes;
        client->welcomes = counts.welcomes;
        if (found) {
            client->event = event_of(client, &client->message);
            return &client->event;
        }
    }
    client->told_state = korokoro_state(client);
    client->event = (KorokoroEvent){.state_changed = true};
    return &client->event;
}

KorokoroState korokoro_state(const KorokoroClient *client) {
    return client->link ? (KorokoroState)client_state(client->link) : KOROKORO_STATE_FAILED;
}

const char *korokoro_state_text(const KorokoroClient *client) {
    return client->link ? client_news(client->link) : client->failure.text;
}

const KorokoroCounts *korokoro_counts(const KorokoroClient *client) {
    return &client->counts;
}

// Returns whether anything changed. An absent vector keeps its last values.
static bool set_vector(bool *present, float *values, const float *given, int count) {
    bool changed = *present != (given != NULL);
    *present = given != NULL;
    for (int i = 0; given && i < count; i++) {
        changed |= values[i] != given[i];
        values[i] = given[i];
    }
    return changed;
}

void korokoro_set_accel(KorokoroClient *client, const float *xyz) {
    if (!client->link)
        return;
    WireInput *input = client_input(client->link);
    client->input_changed |= set_vector(&input->has_accel, input->accel, xyz, 3);
}

void korokoro_set_stick(KorokoroClient *client, const float *right_forward) {
    if (!client->link)
        return;
    WireInput *input = client_input(client->link);
    client->input_changed |= set_vector(&input->has_stick, input->stick, right_forward, 2);
}

void korokoro_set_touch(KorokoroClient *client, const float *xy) {
    if (!client->link)
        return;
    WireInput *input = client_input(client->link);
    if (xy && !input->touching) {
        input->stroke++;
        memcpy(input->touch_start, xy, sizeof input->touch_start);
    }
    client->input_changed |= set_vector(&input->touching, input->touch, xy, 2);
}

void korokoro_press(KorokoroClient *client, KorokoroButton button) {
    KorokoroState state = korokoro_state(client);
    if ((state != KOROKORO_STATE_JOINED && state != KOROKORO_STATE_NO_PICTURES) ||
        (unsigned)button >= WIRE_BUTTON_COUNT)
        return;
    client_input(client->link)->presses[button]++;
    client->input_changed = true;
}

uint32_t korokoro_send_input(KorokoroClient *client) {
    double now_s = clock_seconds();
    if (!client->link || (!client->input_changed && now_s - client->sent_s < REPEAT_S))
        return 0;
    uint32_t sequence = client_send_input(client->link);
    if (sequence) {
        client->input_changed = false;
        client->sent_s = now_s;
    }
    return sequence;
}

const KorokoroTicket *korokoro_ticket(const KorokoroClient *client) {
    return client->link && client_ticket(client->link) ? &client->ticket : NULL;
}

bool korokoro_wish(KorokoroClient *client, KorokoroWish wish, const char *name) {
    return client->link && client_wish(client->link, (WireWishKind)wish, name ? name : "", NULL);
}

static uint8_t on_pad(float from, float to, float share) {
    return (uint8_t)lroundf(UINT8_MAX * fminf(fmaxf(from + share * (to - from), 0), 1));
}

// A long rest would use up the points.
static float step_s(const KorokoroPoint *points, int index) {
    return fminf(fmaxf(points[index + 1].seconds - points[index].seconds, 0.001f), 0.08f);
}

bool korokoro_draw(KorokoroClient *client, const KorokoroPoint *points, int count, uint32_t color) {
    WireStroke stroke = {.color = color, .count = count > 1 ? WIRE_MOST_POINTS : 0};
    float whole_s = 0, gone_s = 0;
    for (int i = 0; i + 1 < count; i++)
        whole_s += step_s(points, i);
    for (int i = 0, at = 0; i < stroke.count; i++) {
        float due_s = whole_s * (float)i / (WIRE_MOST_POINTS - 1);
        while (at + 2 < count && gone_s + step_s(points, at) < due_s)
            gone_s += step_s(points, at++);
        float share = (due_s - gone_s) / step_s(points, at);
        stroke.points[i][0] = on_pad(points[at].x, points[at + 1].x, share);
        stroke.points[i][1] = on_pad(points[at].y, points[at + 1].y, share);
    }
    return client->link && client_wish(client->link, WIRE_WISH_DRAW, "", &stroke);
}

int korokoro_wishes_waiting(const KorokoroClient *client) {
    return client->link ? client_wishes_waiting(client->link) : 0;
}

void korokoro_fetch_photo(KorokoroClient *client, uint32_t score) {
    if (client->link)
        client_fetch_photo(client->link, score);
}
