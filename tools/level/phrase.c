#include "phrase.h"

#include "core/text.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { LONGEST_NOUN = 60 };

Phrase phrase(const char *format, ...) {
    Phrase made;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(made.text, sizeof made.text, format, arguments);
    va_end(arguments);
    for (int i = 0, length = text_fitting_size(made.text, sizeof made.text - 2); i <= length; i++) {
        if (i == length || (unsigned char)made.text[i] < ' ' || made.text[i] == 0x7f)
            made.text[i] = i == length ? '\0' : '?';
    }
    return made;
}

void phrase_join(Phrase *whole, const char *joint, Phrase more) {
    *whole = phrase("%s%s%s", whole->text, *whole->text && *more.text ? joint : "", more.text);
}

void phrase_print(const char *heading, Phrase line) {
    if (*line.text)
        printf("%s%s\n", heading, line.text);
}

Phrase phrase_noun(const Kind *kind, int count) {
    const char *name = count == 1 ? kind->name : kind->plural;
    Phrase noun = phrase("%.*s", text_fitting_size(name, LONGEST_NOUN), name);
    if (name[0] >= 'A' && name[0] <= 'Z' && name[1] >= 'a') // but not "TV set"
        noun.text[0] += 'a' - 'A';
    return noun;
}

Phrase phrase_time(double seconds) {
    long whole = lround(seconds);
    return whole < 100 ? phrase("%.3g s", seconds)
                       : phrase("%ld min %02ld s", whole / 60, whole % 60);
}

// Adding zero turns -0 into 0.
static double to_millimetre(float metres) {
    return round(metres * 1000.0) / 1000 + 0.0;
}

Phrase phrase_place(vec3s at) {
    return phrase("[%g, %g, %g]", to_millimetre(at.x), to_millimetre(at.y), to_millimetre(at.z));
}

typedef struct {
    double size;
    const char *name;
} SizeUnit;

static SizeUnit length_unit(double metres) {
    return metres < 0.02 ? (SizeUnit){0.001, "mm"}
           : metres < 1  ? (SizeUnit){0.01, "cm"}
                         : (SizeUnit){1, "m"};
}

// With so many significant digits, and no exponent however large.
static Phrase figure(double value, int digits) {
    return value < pow(10, digits) - 0.5 ? phrase("%.*g", digits, value) : phrase("%.0f", value);
}

Phrase phrase_length(double metres) {
    SizeUnit unit = length_unit(metres);
    return phrase("%s %s", figure(metres / unit.size, 4).text, unit.name);
}

Phrase phrase_size(vec3s size) {
    SizeUnit unit = length_unit(glms_vec3_max(size));
    Phrase sides = {""};
    for (int axis = 0; axis < 3; axis++)
        phrase_join(&sides, " × ", figure(round(size.raw[axis] / unit.size * 1000) / 1000, 3));
    return phrase("%s %s", sides.text, unit.name);
}

Phrase phrase_volume(double volume_m3) {
    SizeUnit unit = volume_m3 < 0.001 ? (SizeUnit){1e-6, "ml"}
                    : volume_m3 < 1   ? (SizeUnit){0.001, "L"}
                                      : (SizeUnit){1, "m³"};
    return phrase("%s %s", figure(volume_m3 / unit.size, 3).text, unit.name);
}
