#include "i18n/internal.h"

#include "core/memory.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    const char *at;
    long count;
} PluralReader;

// The loosest first, and a sign before any that it starts with.
static const struct {
    const char *sign;
    int tightness;
} OPERATORS[] = {{"||", 1}, {"&&", 2}, {"==", 3}, {"!=", 3}, {"<=", 4},
                 {">=", 4}, {"<", 4},  {">", 4},  {"%", 5}};

static bool take(PluralReader *reader, const char *sign) {
    reader->at += strspn(reader->at, " ");
    bool is_next = strncmp(reader->at, sign, strlen(sign)) == 0;
    reader->at += is_next ? strlen(sign) : 0;
    return is_next;
}

static long read_choice(PluralReader *reader);

static long read_operand(PluralReader *reader) {
    if (take(reader, "n"))
        return reader->count;
    if (!take(reader, "("))
        return strtol(reader->at, (char **)&reader->at, 10);
    long value = read_choice(reader);
    take(reader, ")");
    return value;
}

static long read_operation(PluralReader *reader, int least_tightness) {
    long a = read_operand(reader);
    for (int i = 0; i < COUNT_OF(OPERATORS); i++) {
        if (OPERATORS[i].tightness < least_tightness || !take(reader, OPERATORS[i].sign))
            continue;
        long b = read_operation(reader, OPERATORS[i].tightness + 1);
        a = (long[]){a || b, a && b,  a == b,  a != b,       a <= b,
                     a >= b, (a < b), (a > b), b ? a % b : 0}[i];
        i = -1;
    }
    return a;
}

static long read_choice(PluralReader *reader) {
    long condition = read_operation(reader, 1);
    if (!take(reader, "?"))
        return condition;
    long first = read_choice(reader);
    take(reader, ":");
    long second = read_choice(reader);
    return condition ? first : second;
}

long plural_evaluate(const char *expression, long count) {
    return read_choice(&(PluralReader){expression, count});
}
