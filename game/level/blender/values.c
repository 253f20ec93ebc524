#include "level/blender/values.h"

#include "platform/libc.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

enum { MOST_NUMBERS = 4 };

static const Range ANY_NUMBER = {-1e30, 1e30};

static char *trimmed(char *text) {
    text += strspn(text, " \t\r\n");
    for (char *end = text + strlen(text); end > text && isspace((unsigned char)end[-1]);)
        *--end = '\0';
    return text;
}

static char *typed_text(LevelScene *scene, Node typed) {
    return trimmed(
        arena_text(&scene->arena, node_is_text(typed) ? node_text(typed, "") : node_json(typed)));
}

static bool parse_number(const char *text, double *value) {
    char *end;
    *value = strtod(text, &end);
    return end > text && !*end && !text[strspn(text, "+-.0123456789eE")] &&
           fabs(*value) <= ANY_NUMBER.max;
}

// "1,500" is left alone: it is a thousand times more in one country than in the next.
static bool read_number(LevelScene *scene, Node typed, double *value) {
    char *text = typed_text(scene, typed), *comma = strchr(text, ',');
    if (comma && (strlen(comma + 1) != 3 || text[0] == '0'))
        *comma = '.';
    return parse_number(text, value);
}

// From a list, or from text such as "(1, 0, 0.5)". Returns how many, or 0.
static int read_numbers(LevelScene *scene, Node typed, float *values) {
    static const char SEPARATORS[] = " ,;()[]\"";
    int count = 0;
    char *rest;
    for (char *word = strtok_r(typed_text(scene, typed), SEPARATORS, &rest); word;
         word = strtok_r(NULL, SEPARATORS, &rest)) {
        double value;
        if (count == MOST_NUMBERS || !parse_number(word, &value))
            return 0;
        values[count++] = (float)value;
    }
    return count;
}

static bool convert_switch(LevelScene *scene, Node typed, Node place) {
    static const char *const WORDS[] = {"false", "true", "no", "yes", "off", "on"};
    double number = NAN;
    const char *text = typed_text(scene, typed);
    for (int i = 0; i < COUNT_OF(WORDS); i++)
        number = strcasecmp(text, WORDS[i]) == 0 ? i % 2 : number;
    if (isnan(number) && !read_number(scene, typed, &number))
        return false;
    draft_boolean(place, number != 0);
    return true;
}

static bool convert_names(LevelScene *scene, Node typed, Node place) {
    if (!node_is_text(typed))
        return false;
    Node names = draft_list(place);
    char *rest;
    for (char *name = strtok_r(typed_text(scene, typed), ",", &rest); name;
         name = strtok_r(NULL, ",", &rest)) {
        if (*trimmed(name))
            draft_text(draft_next(names), trimmed(name));
    }
    return true;
}

static int srgb_byte(float linear) {
    linear = glm_clamp_zo(linear);
    return (int)lroundf(
        255 * (linear <= 0.0031308f ? 12.92f * linear : 1.055f * powf(linear, 1 / 2.4f) - 0.055f));
}

static bool convert_colors(LevelScene *scene, Node typed, Node place) {
    float linear[MOST_NUMBERS];
    if (read_numbers(scene, typed, linear) < 3)
        return convert_names(scene, typed, place);
    char hex[8];
    snprintf(hex, sizeof hex, "#%02x%02x%02x", srgb_byte(linear[0]) & 255,
             srgb_byte(linear[1]) & 255, srgb_byte(linear[2]) & 255);
    draft_text(draft_next(draft_list(place)), hex);
    return true;
}

void scene_value_rotation(Node place, versors rotation) {
    mat3s m = glms_quat_mat3(rotation);
    float cosine_y = hypotf(m.m00, m.m01);
    bool locked = cosine_y < 1e-4f; // X and Z then turn about the same line
    float radians[3] = {locked ? atan2f(-m.m21, m.m11) : atan2f(m.m12, m.m22),
                        atan2f(-m.m02, cosine_y), locked ? 0 : atan2f(m.m01, m.m00)};
    draft_numbers(place, (float[]){glm_deg(radians[0]), glm_deg(radians[1]), glm_deg(radians[2])},
                  3);
}

static bool convert_three(LevelScene *scene, ValueType type, Node typed, Node place) {
    float v[MOST_NUMBERS];
    if (read_numbers(scene, typed, v) != 3)
        return false;
    if (type == VALUE_TURN) {
        versors tipped =
            glms_quat_mul(glms_quat(glm_rad(v[1]), 0, 0, -1), glms_quat(glm_rad(v[0]), 1, 0, 0));
        scene_value_rotation(place, glms_quat_mul(heading_rotation(glm_rad(v[2])), tipped));
    } else {
        draft_numbers(place, (float[]){v[0], v[2], type == VALUE_SIZES ? v[1] : -v[1]}, 3);
    }
    return true;
}

static bool convert_axis(LevelScene *scene, Node typed, Node place) {
    const char *axis = typed_text(scene, typed);
    draft_text(place, strcasecmp(axis, "y") == 0 ? "z" : strcasecmp(axis, "z") == 0 ? "y" : axis);
    return true;
}

static bool convert_direction(LevelScene *scene, Node typed, Node place) {
    const char *axis = typed_text(scene, typed);
    if (strlen(axis) != 1 || !strchr("xyzXYZ", *axis))
        return convert_three(scene, VALUE_VECTOR, typed, place);
    int letter = tolower((unsigned char)*axis);
    draft_numbers(place, v3(letter == 'x', letter == 'z', -(letter == 'y')).raw, 3);
    return true;
}

// The braces round the whole may be left out.
static bool convert_json(LevelScene *scene, const SceneObject *object, Node typed, Node place) {
    const char *text = typed_text(scene, typed);
    size_t size = strlen(text) + sizeof "{\n}";
    char *braced = arena_alloc(&scene->arena, size, 1);
    snprintf(braced, size, "{%s\n}", text);
    Path name = paths_format("%s: %s: %s", scene->level->path, object->label, place.key);
    Document document;
    if (document_parse(&document, name.text, *text == '{' ? text : braced, scene->level->error))
        draft_copy(place, node_root(&document));
    scene->level->failed |= document.failed;
    document_close(&document);
    return true;
}

static bool convert(LevelScene *scene, const SceneObject *object, ValueType type, Node typed,
                    Node place) {
    double number;
    switch (type) {
    case VALUE_NUMBER:
        if (!read_number(scene, typed, &number))
            return false;
        draft_number(place, number);
        return true;
    case VALUE_TEXT:
        draft_text(place, typed_text(scene, typed));
        return true;
    case VALUE_SWITCH:
        return convert_switch(scene, typed, place);
    case VALUE_NAMES:
        return convert_names(scene, typed, place);
    case VALUE_COLORS:
        return convert_colors(scene, typed, place);
    case VALUE_AXIS:
        return convert_axis(scene, typed, place);
    case VALUE_DIRECTION:
        return convert_direction(scene, typed, place);
    case VALUE_JSON:
        return convert_json(scene, object, typed, place);
    default:
        return convert_three(scene, type, typed, place);
    }
}

void scene_value_convert(LevelScene *scene, const SceneObject *object, ValueType type, Node typed,
                         Node place) {
    if (!convert(scene, object, type, typed, place))
        draft_copy(place, typed);
}
