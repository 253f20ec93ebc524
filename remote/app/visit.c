#include "visit.h"

#include "core/file.h"
#include "core/log.h"
#include "platform/clock.h"

#include <string.h>

static const struct {
    double ticket_s;    // a stand has sent one by now
    double photo_gap_s; // between tries
    int photo_tries;
} TUNING = {.ticket_s = 3, .photo_gap_s = 1, .photo_tries = 5};

static const char *const STAGES[] = {"visiting", "waiting", "called", "playing", "finished"};
static const char *const REMARKS[] = {"none",       "passed-over", "missed",         "address-full",
                                      "queue-full", "removed",     "newcomers-first"};
static const struct {
    const char *word, *text;
} VERDICTS[] = {
    [KOROKORO_NAME_FINE] = {"fine", ""},
    [KOROKORO_NAME_EMPTY] = {"empty", "A name needs a letter or two"},
    [KOROKORO_NAME_TOO_LONG] = {"too-long", "That name is too long"},
    [KOROKORO_NAME_BLOCKED] = {"blocked", "Please choose another name"},
    [KOROKORO_NAME_TAKEN] = {"taken", "Someone here has that name"},
};

void visit_destroy(Visit *visit) {
    seat_file_close(&visit->seat);
    LIST_FREE(visit->photo);
}

bool visit_is_queued(const KorokoroTicket *ticket) {
    return ticket &&
           (ticket->stage == KOROKORO_STAGE_WAITING || ticket->stage == KOROKORO_STAGE_CALLED);
}

const char *visit_verdict_text(KorokoroNameVerdict verdict) {
    return VERDICTS[verdict].text;
}

// At the start, and in a restarted game that has forgotten this remote.
static void arrive(Visit *visit, KorokoroClient *client, const KorokoroTicket *ticket) {
    if (visit->seat.house && !ticket->house)
        log_warning("this is no longer the stand's own remote: mark it on the operator's page");
    if (ticket->house || visit->seat.house)
        return;
    if (visit->name[0])
        visit->awaits_verdict = korokoro_wish(client, KOROKORO_WISH_RENAME, visit->name);
    // Whoever has just started the program is there to play. Later, they may have walked off.
    if (!visit->has_arrived)
        korokoro_wish(client, KOROKORO_WISH_READY, NULL);
    else if (visit->had_place)
        korokoro_wish(client, KOROKORO_WISH_JOIN, NULL);
}

static void hear_ticket(Visit *visit, KorokoroClient *client, const KorokoroTicket *ticket) {
    KorokoroToken token = korokoro_token(client);
    if (!visit->has_arrived || memcmp(&token, &visit->token, sizeof token) != 0)
        arrive(visit, client, ticket);
    visit->has_arrived = true;
    visit->token = token;
    visit->had_place = visit_is_queued(ticket) || ticket->stage == KOROKORO_STAGE_PLAYING;
    seat_file_keep(&visit->seat, token, ticket->house);

    if (visit->awaits_verdict && !korokoro_wishes_waiting(client)) {
        visit->awaits_verdict = false;
        if (ticket->name_verdict != KOROKORO_NAME_FINE)
            log_warning("--name: %s. You are %s", visit_verdict_text(ticket->name_verdict),
                        ticket->name);
    }
    if (visit->unattended && ticket->stage == KOROKORO_STAGE_CALLED)
        korokoro_wish(client, KOROKORO_WISH_READY, NULL);

    uint32_t score = ticket->result ? ticket->result->score : 0;
    if (score == visit->score)
        return;
    visit->score = score;
    visit->photo.count = visit->photo_tries = 0;
    visit->next_try_s = score && (!visit->unattended || visit->photos_folder) ? clock_seconds() : 0;
}

static bool hear_photo(Visit *visit, const KorokoroFrame *photo, Error *error) {
    if (!visit->photo_tries)
        return true; // of an earlier result
    if (!photo->rgba) {
        if (visit->photo_tries < TUNING.photo_tries)
            visit->next_try_s = clock_seconds() + TUNING.photo_gap_s;
        else
            log_warning("no picture of the ball came: let HTTP through the game's firewall");
        return true;
    }
    wire_append(&visit->photo, photo->png, photo->png_size);
    Path path;
    return !visit->unattended || visit_save_photo(visit, &path, error);
}

bool visit_hear(Visit *visit, KorokoroClient *client, const KorokoroEvent *event, Error *error) {
    if (event->ticket)
        hear_ticket(visit, client, event->ticket);
    else if (event->status && visit->seat.keeps_any_seat && !korokoro_ticket(client))
        seat_file_keep(&visit->seat, korokoro_token(client), visit->seat.house);
    return !event->photo || hear_photo(visit, event->photo, error);
}

void visit_tend(Visit *visit, KorokoroClient *client) {
    if (!visit->next_try_s || clock_seconds() < visit->next_try_s)
        return;
    visit->next_try_s = 0;
    visit->photo_tries++;
    korokoro_fetch_photo(client, visit->score);
}

bool visit_may_send_input(const Visit *visit, const KorokoroClient *client, double joined_for_s) {
    const KorokoroTicket *ticket = korokoro_ticket(client);
    if (ticket)
        return ticket->stage == KOROKORO_STAGE_PLAYING;
    return !visit->seat.house || joined_for_s > TUNING.ticket_s;
}

static Path photos_folder(const Visit *visit) {
    if (visit->photos_folder)
        return paths_format("%s", visit->photos_folder);
    Path pictures = paths_join(paths_home().text, "Pictures");
    return file_exists(pictures.text) ? pictures : paths_format(".");
}

bool visit_save_photo(const Visit *visit, Path *path, Error *error) {
    Path folder = photos_folder(visit);
    *path = paths_format("%s/korokoro-%u.png", folder.text, visit->score);
    // Every stand counts its scores from 1.
    for (int copy = 2; file_exists(path->text); copy++)
        *path = paths_format("%s/korokoro-%u-%d.png", folder.text, visit->score, copy);
    return file_write(path->text, visit->photo.items, (size_t)visit->photo.count, error);
}

static void write_result(JsonWriter *writer, const KorokoroResult *result) {
    writer_begin_object(writer, "result");
    writer_integer(writer, "score", result->score);
    writer_boolean(writer, "won", result->won);
    writer_number(writer, "diameter", result->diameter_m);
    writer_integer(writer, "picked", result->picked);
    writer_integer(writer, "rank", result->rank);
    writer_integer(writer, "rank_of", result->rank_of);
    writer_text(writer, "likeness", result->likeness);
    writer_text(writer, "haul", result->haul);
    writer_end_object(writer);
}

void visit_write_ticket(JsonWriter *writer, const KorokoroTicket *ticket) {
    writer_begin_object(writer, "ticket");
    writer_text(writer, "stage", STAGES[ticket->stage]);
    writer_text(writer, "remark", REMARKS[ticket->remark]);
    writer_boolean(writer, "house", ticket->house);
    writer_integer(writer, "place", ticket->place);
    writer_number(writer, "seconds", ticket->seconds);
    writer_text(writer, "name", ticket->name);
    writer_text(writer, "name_verdict", VERDICTS[ticket->name_verdict].word);
    if (ticket->result)
        write_result(writer, ticket->result);
    writer_end_object(writer);
}
