#include "field.h"

#include <stdarg.h>
#include <string.h>

static const char COMMON_MEMBERS[] =
    "\"ball\": {\"at\": [0, 0, 0], \"diameter\": 1},"
    "\"kinds\": {"
    "  \"sweet\": {\"parts\": [{\"box\": [0.04, 0.04, 0.04]}]},"
    "  \"can\": {\"parts\": [{\"cylinder\": {\"diameter\": 0.2, \"height\": 0.3}}]}},"
    "\"scenery\": [{\"box\": [1000, 1, 1000], \"at\": [0, -0.5, 0]}]";

void field_write(FieldText *members, const char *format, ...) {
    size_t length = strlen(members->text);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(members->text + length, sizeof members->text - length, format, arguments);
    va_end(arguments);
}

bool field_open(Field *field, const FieldText *members, Error *error) {
    FieldText whole = {""};
    field_write(&whole, "{%s, %s}", COMMON_MEMBERS, members->text);
    *field = (Field){.level = level_parse("the benchmark's level", whole.text, error)};
    if (!field->level)
        return false;
    SimSettings settings = sim_settings(field->level);
    field->sim = sim_create(field->level, &settings, error);
    return field->sim != NULL;
}

void field_close(Field *field) {
    sim_destroy(field->sim);
    level_destroy(field->level);
    *field = (Field){0};
}

void field_roll_toward(Field *field, vec3s point) {
    const Ball *ball = &field->sim->balls[0];
    vec3s way = glms_vec3_normalize(v3_flat(glms_vec3_sub(point, ball->pose.position)));
    float heading_rad = ball->camera.heading_rad;
    TickInput input = {0};
    input_set_move(&input.inputs[0], (vec2s){{glms_vec3_dot(way, heading_right(heading_rad)),
                                              glms_vec3_dot(way, heading_forward(heading_rad))}});
    sim_step(field->sim, &input);
}
