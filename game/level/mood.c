#include "level/mood.h"

static const struct {
    vec3s light;
    Color sky;
} TIMES[] = {{{{1, 0.88f, 0.9f}}, {255, 206, 214, 255}},
             {{{1, 1, 1}}, {196, 228, 244, 255}},
             {{{1.04f, 1.04f, 1}}, {120, 196, 255, 255}},
             {{{1.04f, 0.87f, 0.68f}}, {255, 190, 120, 255}},
             {{{0.86f, 0.74f, 0.92f}}, {142, 108, 186, 255}},
             {{{0.58f, 0.63f, 0.9f}}, {26, 32, 78, 255}}};

void mood_read(Node root, Arena *arena, LevelMood *mood, Color *sky) {
    Node time = node_get(root, "time_of_day"), brief = node_get(root, "brief");
    if (node_present(time)) {
        int index = node_choice(time, "dawn morning noon evening dusk night", 1);
        mood->shade = glms_vec3_sub(v3(1, 1, 1), TIMES[index].light);
        *sky = TIMES[index].sky;
    }
    mood->tune = node_choice(node_get(root, "tune"), TUNE_NAMES, mood->tune);
    mood->hat = node_choice(node_get(root, "present"), HAT_NAMES, mood->hat);
    if (node_present(brief))
        mood->brief = arena_text(arena, node_text(brief, ""));
}
