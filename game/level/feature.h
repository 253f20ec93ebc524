// What a piece of scenery does to the ball, or the ball to it. docs/elements.md describes the keys.
#pragma once

#include "core/json/node.h"

#define FEATURE_KEYS "altar barrier finish opens_at"
#define ELEMENT_NAMES "neutral fire ice earth air"

typedef enum {
    ELEMENT_NEUTRAL,
    ELEMENT_FIRE,
    ELEMENT_ICE,
    ELEMENT_EARTH,
    ELEMENT_AIR,
    ELEMENT_COUNT
} Element;

typedef enum {
    FEATURE_NONE,
    FEATURE_ALTAR,
    FEATURE_BARRIER,
    FEATURE_FINISH,
    FEATURE_GATE
} FeatureRole;

typedef struct {
    FeatureRole role;
    Element element;  // that an altar gives, or that a barrier yields to
    float opens_at_m; // the diameter for which a gate opens
} Feature;

// `scale` is the level's.
Feature feature_read(Node definition, double scale);
// An entry's "opens_at", which makes a gate of any kind. Without one, it gives `base`.
Feature feature_read_gate(Node entry, double scale, Feature base);

const char *element_name(Element element);

static inline bool feature_yields_to(Feature feature, Element element) {
    return feature.role == FEATURE_BARRIER && feature.element == element;
}
