#include "server/seating.h"

#include <openssl/crypto.h>
#include <string.h>

void seating_destroy(Seating *seating) {
    while (seating->count)
        seating_remove(seating, seating->seated[seating->count - 1]);
}

// Where that id stands, or would.
static int find_place(const Seating *seating, PhoneId id) {
    int low = 0, high = seating->count;
    while (low < high) {
        int middle = (low + high) / 2;
        if (seating->seated[middle]->id < id)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

Phone *seating_find_id(Seating *seating, PhoneId id) {
    int place = find_place(seating, id);
    return place < seating->count && seating->seated[place]->id == id ? seating->seated[place]
                                                                      : NULL;
}

Phone *seating_find_token(Seating *seating, const WireToken *token) {
    EACH_SEATED(phone, seating) {
        if (CRYPTO_memcmp(&phone->token, token, sizeof *token) == 0)
            return phone;
    }
    return NULL;
}

static Phone *add(Seating *seating, PhoneId id) {
    Phone *phone = seating->slots;
    while (phone->id)
        phone++;
    int place = find_place(seating, id);
    for (int i = seating->count++; i > place; i--)
        seating->seated[i] = seating->seated[i - 1];
    seating->seated[place] = phone;
    seating->newest_id = id > seating->newest_id ? id : seating->newest_id;
    phone->id = id;
    return phone;
}

void seating_remove(Seating *seating, Phone *phone) {
    int place = find_place(seating, phone->id);
    for (seating->count--; place < seating->count; place++)
        seating->seated[place] = seating->seated[place + 1];
    LIST_FREE(phone->frame);
    *phone = (Phone){0};
}

void seating_forget_silent(Seating *seating, double now_s) {
    for (int place = seating->count - 1; place >= 0; place--) {
        if (phone_is_forgotten(seating->seated[place], now_s))
            seating_remove(seating, seating->seated[place]);
    }
}

static Phone *find_longest_vanished(Seating *seating, double now_s) {
    Phone *quietest = NULL;
    EACH_SEATED(phone, seating) {
        if (!phone->care.kept && (!quietest || phone->heard_s < quietest->heard_s))
            quietest = phone;
    }
    return quietest && phone_has_vanished(quietest, now_s) ? quietest : NULL;
}

static Phone *find_greediest(Seating *seating, uint32_t newcomer) {
    Phone *leaver = NULL;
    int leavers_count = 0;
    EACH_SEATED(phone, seating) {
        if (phone->care.kept)
            continue;
        int count = phone->address == newcomer;
        if (leaver && leaver->address == phone->address) {
            count = leavers_count;
        } else {
            for (int i = 0; i < seating->count; i++) {
                const Phone *other = seating->seated[i];
                count += !other->care.kept && other->address == phone->address;
            }
        }
        if (!leaver || count > leavers_count ||
            (count == leavers_count && phone->heard_s < leaver->heard_s)) {
            leaver = phone;
            leavers_count = count;
        }
    }
    return leaver;
}

Phone *seating_admit(Seating *seating, uint32_t address, double now_s) {
    if (seating->count >= seating->capacity) {
        Phone *leaver = seating->capacity > SERVER_USUAL_SEATS
                            ? find_greediest(seating, address)
                            : find_longest_vanished(seating, now_s);
        if (!leaver)
            return NULL;
        seating_remove(seating, leaver);
    }
    Phone *phone = add(seating, seating->newest_id + 1);
    phone->address = address;
    return phone;
}

Phone *seating_restore(Seating *seating, const ServerSeat *seat) {
    // A token of zeros is what every newcomer shows.
    bool has_token = memcmp(&seat->token, &(WireToken){{0}}, sizeof seat->token) != 0;
    if (!seat->id || !has_token || seating->count >= seating->capacity ||
        seating_find_id(seating, seat->id) || seating_find_token(seating, &seat->token))
        return NULL;
    Phone *phone = add(seating, seat->id);
    phone->token = seat->token;
    phone->address = seat->address;
    return phone;
}
