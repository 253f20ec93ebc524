#include "stand/pages/pin.h"

#include "core/log.h"
#include "core/saved_file.h"
#include "core/text.h"
#include "platform/disk.h"
#include "platform/interfaces.h"
#include "platform/process.h"
#include "server/join_code.h"

#include <openssl/crypto.h>
#include <string.h>

// One address earns guesses more slowly than the hall does, so alone it cannot lock the hall out.
static const struct {
    Rate address, hall, at_machine;
} LIMITS = {
    .address = {.per_s = 1 / 60.0, .burst = 5},
    .hall = {.per_s = 1 / 10.0, .burst = 30},
    .at_machine = {.per_s = 1 / 3.0, .burst = 10},
};

static void invent(char *digits) {
    enum { FAIR_BYTES = 250 }; // the six above would favour the low digits
    for (int count = 0; count < PAGES_PIN_DIGITS;) {
        uint8_t byte;
        join_code_make_secret(&byte, 1);
        if (byte < FAIR_BYTES)
            digits[count++] = (char)('0' + byte % 10);
    }
}

// An operator may choose their own, in any editor: spaces and hyphens are passed over.
static bool parse(FileData file, char *digits) {
    int count = 0;
    for (size_t i = 0; i < file.size; i++) {
        char byte = file.bytes[i];
        if (strchr(" -\t\n", byte))
            continue;
        if (byte < '0' || byte > '9' || count == PAGES_PIN_DIGITS)
            return false;
        digits[count++] = byte;
    }
    return count == PAGES_PIN_DIGITS;
}

static bool load(Pin *pin) {
    FileData file = {0};
    Error unused;
    bool loaded = file_is_regular(pin->path.text) && text_read(pin->path.text, 1, &file, &unused) &&
                  parse(file, pin->digits);
    free(file.bytes);
    if (loaded)
        disk_make_private(pin->path.text);
    return loaded;
}

// Without any file, nobody could learn the PIN.
static void save_elsewhere(Pin *pin, const char *line) {
    for (int i = 0; paths_temporary(i) && !pin->is_temporary; i++) {
        if (!*paths_temporary(i))
            continue;
        pin->path = paths_format("%s/korokoro-%d-" PIN_FILE, paths_temporary(i), process_own_id());
        pin->is_temporary = file_replace(pin->path.text, line, strlen(line), &(Error){""});
    }
}

void pin_open(Pin *pin, const char *data_folder) {
    *pin = (Pin){.path = paths_format("%s/" PIN_FILE, data_folder)};
    if (load(pin))
        return;
    Path aside = paths_format("%s.old", pin->path.text);
    if (file_exists(pin->path.text) && disk_rename(pin->path.text, aside.text))
        log_warning("%s should hold eight digits and nothing else: it is now %s, and there is a "
                    "new PIN",
                    pin->path.text, aside.text);
    invent(pin->digits);
    Path line = paths_format("%s\n", pin->digits);
    if (!saves_write(pin->path.text, line.text, strlen(line.text), &(Error){""}))
        save_elsewhere(pin, line.text);
}

void pin_close(Pin *pin) {
    if (pin->is_temporary)
        remove(pin->path.text);
    OPENSSL_cleanse(pin, sizeof *pin);
}

static bool has_room(RateLimit allowance, Rate rate, double now_s) {
    return rate_limit_take(&allowance, rate, now_s);
}

static PinVerdict try_within(const Pin *pin, const char *guess, RateLimit *allowance, Rate rate,
                             double now_s) {
    if (!has_room(*allowance, rate, now_s))
        return PIN_TOO_MANY_GUESSES;
    if (strlen(guess) == PAGES_PIN_DIGITS &&
        CRYPTO_memcmp(guess, pin->digits, PAGES_PIN_DIGITS) == 0)
        return PIN_RIGHT;
    rate_limit_take(allowance, rate, now_s);
    return PIN_WRONG;
}

// Its own entry, or else the one that has been quiet for longest.
static PinGuesser *find_guesser(Pin *pin, uint32_t address) {
    PinGuesser *quietest = pin->guessers;
    for (PinGuesser *guesser = pin->guessers; guesser < pin->guessers + PIN_GUESSERS; guesser++) {
        if (guesser->address == address)
            return guesser;
        if (quietest->address &&
            (!guesser->address || guesser->allowance.at_s < quietest->allowance.at_s))
            quietest = guesser;
    }
    return quietest;
}

PinVerdict pin_try(Pin *pin, const char *guess, uint32_t address, double now_s) {
    if (ip_is_loopback(address))
        return try_within(pin, guess, &pin->loopback, LIMITS.at_machine, now_s);
    if (!has_room(pin->hall, LIMITS.hall, now_s))
        return PIN_TOO_MANY_GUESSES;
    PinGuesser *entry = find_guesser(pin, address);
    PinGuesser guesser = entry->address == address ? *entry : (PinGuesser){.address = address};
    PinVerdict verdict = try_within(pin, guess, &guesser.allowance, LIMITS.address, now_s);
    if (verdict == PIN_WRONG) {
        *entry = guesser;
        rate_limit_take(&pin->hall, LIMITS.hall, now_s);
    }
    return verdict;
}

PinVerdict pin_try_at_keyboard(Pin *pin, const char *guess, double now_s) {
    return try_within(pin, guess, &pin->keyboard, LIMITS.at_machine, now_s);
}
