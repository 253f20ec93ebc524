#include "level/json/fields.h"

#include "platform/paths.h"

#include <string.h>

static const float FARTHEST_M = 1e6f;

bool fields_expect_in_world(Node cause, vec3s point) {
    return glms_vec3_max(glms_vec3_abs(point)) <= FARTHEST_M ||
           node_fail(cause, "reaches over the limit of 1,000 km from the origin: use a smaller "
                            "scale, step or count");
}

vec3s fields_vector(Node node, Range range, vec3s fallback) {
    node_numbers(node, range, 3, fallback.raw);
    return fallback;
}

vec3s fields_number_or_vector(Node node, Range range, float fallback) {
    if (node_is_list(node))
        return fields_vector(node, range, glms_vec3_broadcast(fallback));
    return glms_vec3_broadcast(node_number(node, range, fallback));
}

float fields_radians(Node degrees, float fallback_deg) {
    return glm_rad(node_number(degrees, FIELD_DEGREES, fallback_deg));
}

Pose fields_frame(Node entry) {
    return pose_of(fields_vector(node_get(entry, "at"), FIELD_POSITION, V3_ZERO),
                   heading_rotation(fields_radians(node_get(entry, "heading"), 0)));
}

versors fields_rotation(Node entry) {
    return fields_turn(fields_vector(node_get(entry, "rotate"), FIELD_DEGREES, V3_ZERO));
}

versors fields_turn(vec3s degrees) {
    versors rotation = glms_quat_identity();
    for (int axis = 0; axis < 3; axis++) {
        versors turn = glms_quat(glm_rad(degrees.raw[axis]), axis == 0, axis == 1, axis == 2);
        rotation = glms_quat_mul(turn, rotation);
    }
    return rotation;
}

int fields_cycle_length(Node node) {
    if (!node_is_list(node))
        return 1;
    if (node_count(node) == 0)
        node_fail(node, "the list is empty: put at least one value in it");
    return node_ok(node) ? node_count(node) : 1;
}

Node fields_cycle_at(Node node, int index) {
    return node_is_list(node) ? node_at(node, index % fields_cycle_length(node)) : node;
}

enum { PALETTE_FORMAT = 1 };

bool palette_open(Palette *palette, Error *error) {
    if (!document_open(&palette->document, paths_shared("assets/palette.json").text, error))
        return false;
    Node root = node_root(&palette->document);
    return node_expect_format(root, PALETTE_FORMAT) &&
           name_table_add(&palette->names, node_get(root, "colors"));
}

void palette_close(Palette *palette) {
    name_table_destroy(&palette->names);
    document_close(&palette->document);
}

static bool parse_hex(const char *text, Color *color) {
    size_t digits = text[0] == '#' ? strspn(text + 1, "0123456789abcdefABCDEF") : 0;
    if ((digits != 3 && digits != 6) || text[digits + 1])
        return false;
    unsigned long value = strtoul(text + 1, NULL, 16);
    if (digits == 3)
        *color = (Color){(value >> 8) * 17, (value >> 4 & 15) * 17, (value & 15) * 17, 255};
    else
        *color = (Color){value >> 16, value >> 8 & 255, value & 255, 255};
    return true;
}

Color palette_read(const Palette *palette, Node color, Color fallback) {
    const char *text = node_text(color, NULL);
    if (!text)
        return fallback;
    const NameEntry *named = name_table_find(&palette->names, text);
    if (!parse_hex(named ? node_text(named->node, "") : text, &fallback))
        name_table_refuse(&palette->names, color, "colour",
                          ": write \"#rrggbb\", or a name from palette.json");
    return fallback;
}
