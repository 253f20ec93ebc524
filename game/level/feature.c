#include "level/feature.h"

#include "level/json/fields.h"

Feature feature_read_gate(Node entry, double scale, Feature base) {
    Node size = node_get(entry, "opens_at");
    if (!node_present(size))
        return base;
    if (base.role && base.role != FEATURE_GATE)
        node_fail(size, "an altar, a barrier or a finish cannot be a gate too: keep one");
    return (Feature){FEATURE_GATE, .opens_at_m = (float)(scale * node_number(size, FIELD_SIZE, 1))};
}

Feature feature_read(Node definition, double scale) {
    Node altar = node_get(definition, "altar"), barrier = node_get(definition, "barrier");
    bool is_finish = node_boolean(node_get(definition, "finish"), false);
    if (node_present(altar) + node_present(barrier) + is_finish > 1)
        node_fail(definition, "has more than one of altar, barrier and finish: keep one");
    Feature feature = {.role = is_finish ? FEATURE_FINISH : FEATURE_NONE};
    if (node_present(altar))
        feature =
            (Feature){FEATURE_ALTAR, .element = (Element)node_choice(altar, ELEMENT_NAMES, 0)};
    if (node_present(barrier))
        feature = (Feature){
            FEATURE_BARRIER,
            .element = (Element)(ELEMENT_FIRE + node_choice(barrier, "fire ice earth air", 0))};
    return feature_read_gate(definition, scale, feature);
}

const char *element_name(Element element) {
    static const char *const NAMES[ELEMENT_COUNT] = {"neutral", "fire", "ice", "earth", "air"};
    return NAMES[element];
}
