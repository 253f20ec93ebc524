#include "sim/scatter/figures.h"

static const struct {
    int least, most;     // props in a figure
    float spacing;       // in a prop's own widths
    float least_gap;     // the same in its heights, so that thin, tall things stand apart
    float most_bend_rad; // of a trail, from one prop to the next
    int most_failures;
} TUNING = {.least = 6,
            .most = 12,
            .spacing = 1.7f,
            .least_gap = 0.9f,
            .most_bend_rad = 0.24f,
            .most_failures = 200};

typedef struct {
    ScatterFigure shape;
    vec3s first; // the place of its first prop
    float heading_rad, bend_rad, spacing_m;
    int count;
} Arrangement;

static Arrangement choose(const ScatterSpots *scattering) {
    const Scatter *rule = scattering->rule;
    Random *random = &scattering->sim->random;
    Arrangement figure = {.spacing_m = fmaxf(TUNING.spacing * scattering->span_m,
                                             TUNING.least_gap * 2 * scattering->half_size.y)};
    do
        figure.shape = (ScatterFigure)random_below(random, SCATTER_FIGURE_COUNT);
    while (!(rule->figures >> figure.shape & 1));
    figure.first.x = random_between(random, rule->min.x, rule->max.x);
    figure.first.z = random_between(random, rule->min.y, rule->max.y);
    figure.heading_rad = random_between(random, -GLM_PIf, GLM_PIf);
    figure.count = TUNING.least + random_below(random, TUNING.most - TUNING.least + 1);
    // A ring is a trail that bends all the way round.
    figure.bend_rad = figure.shape == SCATTER_RINGS
                          ? 2 * GLM_PIf / (float)figure.count
                          : random_between(random, -TUNING.most_bend_rad, TUNING.most_bend_rad);
    return figure;
}

static bool try_at(ScatterSpots *scattering, vec3s at, float heading_rad) {
    const Scatter *rule = scattering->rule;
    return scattering->placed.count < rule->count && at.x >= rule->min.x && at.x <= rule->max.x &&
           at.z >= rule->min.y && at.z <= rule->max.y &&
           scatter_spots_try(scattering, (vec2s){{at.x, at.z}},
                             heading_rad + rule->heading_rad + GLM_PIf, true);
}

// Those that find no room leave gaps. Fails where even the first finds none.
static bool lay_out(ScatterSpots *scattering, Arrangement figure) {
    enum { PATCH_COLUMNS = 3 };
    vec3s at = figure.first;
    for (int i = 0; i < figure.count; i++) {
        if (!try_at(scattering, at, figure.heading_rad) && i == 0)
            return false;
        if (figure.shape != SCATTER_PATCHES) {
            at = v3_along(at, heading_forward(figure.heading_rad), figure.spacing_m);
            figure.heading_rad += figure.bend_rad;
            continue;
        }
        int row = (i + 1) / PATCH_COLUMNS, column = (i + 1) % PATCH_COLUMNS;
        at = v3_along(figure.first, heading_forward(figure.heading_rad),
                      (float)row * figure.spacing_m);
        at = v3_along(at, heading_right(figure.heading_rad), (float)column * figure.spacing_m);
    }
    return true;
}

void scatter_figures_place(ScatterSpots *scattering) {
    for (int failures = 0;
         scattering->placed.count < scattering->rule->count && failures < TUNING.most_failures;)
        failures = lay_out(scattering, choose(scattering)) ? 0 : failures + 1;
}
