#include "play/film.h"

#include "sim/input.h"

#include <stdlib.h>

static const double SHORTEST_INTERVAL_S = 0.001, LONGEST_INTERVAL_S = 1e9, LONGEST_OWED_S = 0.25;
static const double ROUNDING = 1e-9;

double film_parse_interval(const char *text) {
    char *end;
    double seconds = strtod(text, &end);
    if (*end == '/')
        seconds /= strtod(end + 1, &end);
    return !*end && seconds >= SHORTEST_INTERVAL_S && seconds <= LONGEST_INTERVAL_S ? seconds : 0;
}

Film film_begin(double interval_s) {
    double steps = ceil(interval_s * SIM_TICK_HZ - ROUNDING);
    return (Film){.step_s = interval_s / steps, .steps_a_frame = (int64_t)steps};
}

void film_owe(Film *film, double elapsed_s) {
    film->owed_s = fmin(film->owed_s + elapsed_s, LONGEST_OWED_S);
}

bool film_step(Film *film) {
    if (film->owed_s < film->step_s || film_frame_is_due(film))
        return false;
    film->owed_s -= film->step_s;
    film->steps++;
    return true;
}

bool film_frame_is_due(const Film *film) {
    return film->steps >= film->frames * film->steps_a_frame;
}

double film_seconds(const Film *film) {
    return (double)film->steps * film->step_s;
}
