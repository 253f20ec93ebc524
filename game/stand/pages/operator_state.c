// How the stand is now, for the operator's page to ask every second.
#include "core/saved_file.h"
#include "stand/pages/answers.h"

#include <string.h>

const char *operator_phase_name(QueuePhase phase) {
    static const char *const NAMES[] = {[QUEUE_ATTRACT] = "attract",
                                        [QUEUE_CALL] = "call",
                                        [QUEUE_ROUND] = "round",
                                        [QUEUE_RESULT] = "result"};
    return NAMES[phase];
}

static const char *const STAGES[] = {[WIRE_STAGE_VISITING] = "visiting",
                                     [WIRE_STAGE_WAITING] = "waiting",
                                     [WIRE_STAGE_CALLED] = "called",
                                     [WIRE_STAGE_PLAYING] = "playing",
                                     [WIRE_STAGE_FINISHED] = "finished"};

static void write_link(JsonWriter *writer, const PagesMoment *moment, VisitorId id) {
    for (int i = 0; i < moment->phone_count; i++) {
        const ServerPhone *phone = &moment->phones[i];
        if (phone->id != id)
            continue;
        writer_begin_object(writer, "link");
        writer_text(writer, "address", address_from_number(phone->address).text);
        writer_boolean(writer, "in_browser", phone->in_browser);
        writer_number(writer, "round_trip_ms",
                      phone->round_trip_s > 0 ? phone->round_trip_s * 1000 : NAN);
        writer_number(writer, "unheard_seconds", phone->unheard_s);
        writer_end_object(writer);
        return;
    }
}

static void write_visitors(JsonWriter *writer, const Queue *queue, const PagesMoment *moment) {
    writer_begin_list(writer, "visitors");
    LIST_EACH (visitor, queue->visitors) {
        int place = queue_place(queue, visitor->id);
        writer_begin_object(writer, NULL);
        writer_integer(writer, "id", visitor->id);
        writer_text(writer, "name", visitor->name.text);
        writer_text(writer, "stage", STAGES[visitor->stage]);
        writer_integer(writer, "place", place);
        writer_number(writer, "wait_seconds", place ? queue_wait_s(queue, visitor->id) : 0);
        writer_boolean(writer, "at_desk", visitor->id == QUEUE_KEYBOARD);
        writer_boolean(writer, "house", visitor->house);
        writer_boolean(writer, "setting_up", visitor->setting_up);
        writer_boolean(writer, "passed_over", visitor->remark == WIRE_REMARK_PASSED_OVER);
        write_link(writer, moment, visitor->id);
        writer_end_object(writer);
    }
    writer_end_list(writer);
}

// Empty where phones could reach the stand by one address alone.
static Error other_addresses(const Site *site) {
    const Addresses *addresses = site->address.addresses;
    char others[ADDRESSES_MAX * 40] = "";
    for (const Address *other = addresses->items + 1; other < addresses->items + addresses->count;
         other++) {
        size_t length = strlen(others);
        if (other->reachable)
            snprintf(others + length, sizeof others - length, "%s%s (%s)", length ? ", " : "",
                     other->text, other->interface);
    }
    Error note = {""};
    if (*others && !addresses->is_advertised)
        error_set(&note,
                  "phones are given %s (%s), but this computer is also at %s: turn those off, or "
                  "name the right one with --advertise",
                  addresses->items[0].text, addresses->items[0].interface, others);
    return note;
}

static void write_warnings(JsonWriter *writer, const Call *call) {
    const Site *site = call->site;
    Error unsaved = {""}, moved = {""}, others = other_addresses(site);
    saves_have_failed(NULL, &unsaved);
    if (site->world.has_moved_port)
        error_set(&moved,
                  "the usual port was taken, so phones join on port %d: a printed sign is wrong "
                  "until the stand is started again",
                  site->address.https_port - 1);
    const char *const warnings[] = {store_warning(site->world.store),
                                    overrides_warning(site->world.overrides),
                                    block_list_warning(site->world.block_list),
                                    unsaved.text,
                                    call->moment->warning,
                                    moved.text,
                                    others.text,
                                    site->address.addresses->offline
                                        ? "no network that a phone could reach: check the router"
                                        : NULL};
    writer_begin_list(writer, "warnings");
    for (int i = 0; i < COUNT_OF(warnings); i++) {
        if (warnings[i] && *warnings[i])
            writer_text(writer, NULL, warnings[i]);
    }
    writer_end_list(writer);
}

// By their options' names.
static void write_settings(JsonWriter *writer, const Call *call) {
    const StandSettings *rules = call->site->world.rules;
    writer_begin_object(writer, "settings");
    writer_text(writer, "level", operator_settings_level(call));
    writer_number(writer, "round-seconds", rules->round_seconds);
    writer_number(writer, "stick-ratio", rules->stick_ratio);
    writer_number(writer, "growth", rules->growth);
    writer_number(writer, "result-seconds", rules->result_seconds);
    writer_integer(writer, "party-from", rules->party_from);
    writer_text(writer, "party-mode",
                stand_settings_say(rules->party_mode, "together") ? "together" : "versus");
    writer_text(writer, "drawings",
                stand_settings_say(rules->drawings, "off")       ? "off"
                : stand_settings_say(rules->drawings, "approve") ? "approve"
                                                                 : "on");
    writer_integer(writer, "volume", rules->volume);
    writer_text(writer, "wifi-name", rules->wifi_name ? rules->wifi_name : "");
    writer_text(writer, "wifi-password", rules->wifi_password ? rules->wifi_password : "");
    writer_end_object(writer);
}

static void write_levels(JsonWriter *writer, const Call *call) {
    const Level *level = call->moment->level;
    writer_begin_object(writer, "level");
    writer_text(writer, "key", call->moment->board->level);
    writer_text(writer, "name", level->name);
    writer_number(writer, "round-seconds",
                  level->rules.seconds > 0 ? level->rules.seconds : ROUND_USUAL_SECONDS);
    writer_number(writer, "stick-ratio", level->rules.stick_ratio);
    writer_number(writer, "growth", level->rules.growth);
    writer_end_object(writer);
    level_names_refresh(&call->site->levels, call->site->world.data_folder);
    writer_begin_list(writer, "choices");
    LIST_EACH (choice, call->site->levels.list) {
        writer_begin_object(writer, NULL);
        writer_text(writer, "key", choice->key);
        writer_text(writer, "name", choice->name);
        writer_end_object(writer);
    }
    writer_end_list(writer);
}

void operator_state(const Call *call) {
    const PagesWorld *world = &call->site->world;
    JsonWriter *writer = reply_begin_json(call->reply);
    write_warnings(writer, call);
    writer_integer(writer, "restarts", call->moment->restarts);
    writer_text(writer, "join_url", call->site->address.join_url);
    writer_text(writer, "phase", operator_phase_name(world->queue->phase));
    writer_integer(writer, "current",
                   world->queue->phase == QUEUE_ATTRACT ? 0 : world->queue->current);
    write_visitors(writer, world->queue, call->moment);
    drawings_write(writer, world->drawings);
    write_settings(writer, call);
    write_levels(writer, call);
    verdict_note_level(&call->site->verdict, call->moment->board->level,
                       call->moment->level->fingerprint);
    verdict_write(&call->site->verdict, writer, "verdict");
    writer_integer(writer, "revision", store_revision(world->store));
    writer_end_object(writer);
}
