#include "server/join_code.h"

#include "core/log.h"

#include <math.h>
#include <openssl/asn1.h>
#include <openssl/crypto.h>
#include <openssl/rand.h>
#include <string.h>

enum { RANDOM_CODE_LENGTH = 6 };

// No vowels, so that no code is a word, and nothing that looks like something else.
static const char ALPHABET[] = "BCDFGHJKMNPQRSTVWXZ23456789";

typedef struct {
    char text[WIRE_MAX_CODE_SIZE + 1];
} FoldedCode;

void join_code_make_secret(uint8_t *bytes, int size) {
    if (RAND_bytes(bytes, size) != 1) {
        log_line("OpenSSL has no source of random numbers: check its installation");
        exit(EXIT_CHECK_FAILED);
    }
}

static FoldedCode fold(const char *code) {
    FoldedCode folded = {{0}};
    code += strspn(code, " ");
    size_t length = strnlen(code, WIRE_MAX_CODE_SIZE);
    while (length && code[length - 1] == ' ')
        length--;
    for (size_t i = 0; i < length; i++)
        folded.text[i] = code[i] >= 'a' && code[i] <= 'z' ? code[i] - 'a' + 'A' : code[i];
    return folded;
}

static bool can_be_typed(const char *code) {
    for (const char *c = code; *c; c++) {
        if ((unsigned char)*c < ' ' || *c == 0x7f)
            return false;
    }
    bool is_utf8 = ASN1_mbstring_copy(NULL, (const unsigned char *)code, -1, MBSTRING_UTF8,
                                      B_ASN1_UTF8STRING) > 0;
    return is_utf8 && strlen(code) <= WIRE_MAX_CODE_SIZE && fold(code).text[0];
}

bool join_code_init(JoinCode *join_code, const char *code, Error *error) {
    *join_code = (JoinCode){0};
    if (code && !can_be_typed(code))
        return error_set(error,
                         "--code takes 1 to %d bytes of text that can be typed: try --code ROLL42",
                         WIRE_MAX_CODE_SIZE);
    if (code) {
        memcpy(join_code->code, code, strlen(code));
        return true;
    }
    uint32_t draws[RANDOM_CODE_LENGTH];
    join_code_make_secret((uint8_t *)draws, sizeof draws);
    for (int i = 0; i < RANDOM_CODE_LENGTH; i++)
        join_code->code[i] = ALPHABET[draws[i] % (sizeof ALPHABET - 1)];
    return true;
}

// A new address takes over the entry that is nearest to being forgiven, debt and all, so that
// guessing from many addresses is limited too.
static Guesser *find_guesser(JoinCode *join_code, uint32_t address) {
    Guesser *cleanest = &join_code->guessers[0];
    for (Guesser *guesser = cleanest; guesser < join_code->guessers + JOIN_CODE_GUESSERS;
         guesser++) {
        if (guesser->address == address)
            return guesser;
        if (guesser->forgiven_s < cleanest->forgiven_s)
            cleanest = guesser;
    }
    cleanest->address = address;
    return cleanest;
}

bool join_code_admits(JoinCode *join_code, const char *guess, uint32_t address, double now_s,
                      WireRefusalReason *reason) {
    Guesser *guesser = find_guesser(join_code, address);
    *reason = WIRE_REFUSAL_TOO_MANY_GUESSES;
    if (guesser->forgiven_s - now_s > (JOIN_CODE_FREE_GUESSES - 1) * JOIN_CODE_SECONDS_PER_GUESS)
        return false;
    FoldedCode expected = fold(join_code->code), given = fold(guess);
    if (CRYPTO_memcmp(&expected, &given, sizeof expected) == 0)
        return true;
    guesser->forgiven_s = fmax(guesser->forgiven_s, now_s) + JOIN_CODE_SECONDS_PER_GUESS;
    *reason = WIRE_REFUSAL_WRONG_CODE;
    return false;
}
