#include "sim/tuning.h"

#include "sim/input.h"

Tuning tuning_default(void) {
#define TUNING_DEFAULT(name, value, ...) .name = (value),
    return (Tuning){TUNING_TABLE(TUNING_DEFAULT)};
}

static float natural_speed(float diameter_m) {
    return fmaxf(0.25f * powf(diameter_m / 0.05f, 0.78f), 1.5f * diameter_m);
}

float tuning_top_speed(const Tuning *tuning, float diameter_m) {
    return tuning->speed_scale * natural_speed(diameter_m);
}

float tuning_gravity(const Tuning *tuning, float diameter_m) {
    return tuning->gravity_scale * 9.81f * natural_speed(diameter_m) / 1.5f;
}

float tuning_mass(double volume_m3) {
    return (float)pow(volume_m3 * 1000, 0.7);
}

float tuning_ease(float time_constant_s) {
    return 1 - expf(-SIM_TICK_S / time_constant_s);
}

int tuning_ticks(float seconds) {
    return (int)lroundf(seconds * SIM_TICK_HZ);
}
