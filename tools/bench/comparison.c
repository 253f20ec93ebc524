#include "comparison.h"

#include "sim/outcome.h"
#include "view/world/scene.h"

// A coarser mesh of the same thing is nearer to the finest than this share of its distance, and
// mostly of the same colour.
static const double DEPTH_SLACK = 0.005;
enum { COLOR_SLACK_SQUARED = 20 * 20 };

double comparison_decibels(double squared_error, double value_count) {
    return 10 * log10(255.0 * 255 * value_count / fmax(squared_error, 1));
}

// What is left of the depth's range goes as one over the distance.
static bool is_further(uint32_t depth, uint32_t than) {
    return (1 + DEPTH_SLACK) * (UINT32_MAX - depth) < UINT32_MAX - than;
}

Likeness comparison_of(const BotPicture *drawn, const BotPicture *exact) {
    int sides[2][BOT_VIEW_WIDTH + 1] = {0}, largest = 0; // of the squares that end at each pixel
    double squared = 0;
    for (int y = 0; y < BOT_VIEW_HEIGHT; y++) {
        int *row = sides[y % 2], *below = sides[1 - y % 2];
        for (int x = 0; x < BOT_VIEW_WIDTH; x++) {
            int error = 0;
            for (int channel = 0; channel < 3; channel++) {
                int off = drawn->rgba[y][x][channel] - exact->rgba[y][x][channel];
                error += off * off;
            }
            squared += error;
            bool is_missing =
                error > COLOR_SLACK_SQUARED && is_further(drawn->depths[y][x], exact->depths[y][x]);
            row[x + 1] = is_missing ? 1 + (int)fmin(row[x], fmin(below[x], below[x + 1])) : 0;
            largest = row[x + 1] > largest ? row[x + 1] : largest;
        }
    }
    return (Likeness){comparison_decibels(squared, 3.0 * BOT_VIEW_WIDTH * BOT_VIEW_HEIGHT),
                      largest};
}

static void add(LikenessRun *comparison, Likeness likeness, double at_s) {
    Likeness *worst = &comparison->worst;
    if (comparison->pictures++ == 0 || likeness.decibels < worst->decibels)
        worst->decibels = likeness.decibels;
    if (likeness.missing_px > worst->missing_px) {
        worst->missing_px = likeness.missing_px;
        comparison->missing_at_s = at_s;
    }
    comparison->mean_decibels +=
        (likeness.decibels - comparison->mean_decibels) / comparison->pictures;
}

bool comparison_run(LikenessRun *comparison, Error *error) {
    static BotView view;
    static BotPicture drawn, exact;
    bool opened = bot_view_open(&view, comparison->level, false, error);
    while (opened && bot_view_advance(&view, comparison->every_s) &&
           sim_seconds(view.session.round.sim) <= comparison->most_s) {
        bot_view_draw(&view, 1, &drawn);
        bot_view_draw(&view, SCENE_EXACT, &exact);
        add(comparison, comparison_of(&drawn, &exact), sim_seconds(view.session.round.sim));
    }
    bot_view_close(&view);
    return opened;
}
