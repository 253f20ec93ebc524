#include "level/feature.h"

Feature feature_read(Node definition) {
    Node altar = node_get(definition, "altar"), barrier = node_get(definition, "barrier");
    bool is_finish = node_boolean(node_get(definition, "finish"), false);
    if (node_present(altar) + node_present(barrier) + is_finish > 1)
        node_fail(definition, "has more than one of altar, barrier and finish: keep one");
    if (node_present(altar))
        return (Feature){FEATURE_ALTAR, (Element)node_choice(altar, ELEMENT_NAMES, 0)};
    if (node_present(barrier))
        return (Feature){FEATURE_BARRIER,
                         (Element)(ELEMENT_FIRE + node_choice(barrier, "fire ice earth air", 0))};
    return (Feature){is_finish ? FEATURE_FINISH : FEATURE_NONE, ELEMENT_NEUTRAL};
}

const char *element_name(Element element) {
    static const char *const NAMES[ELEMENT_COUNT] = {"neutral", "fire", "ice", "earth", "air"};
    return NAMES[element];
}
