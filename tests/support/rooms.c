#include "rooms.h"

#include "core/memory.h"
#include "core/random.h"
#include "physics/vector.h"

#include <stdio.h>

// Written for a ball 1 m across, as a grid of cells with one feature in each. The ball starts in
// the middle one, and the corner ones are kept for a flaw and for a platform.
enum { CELLS = 5, RUNGS = 5 };
static const double CELL_M = 9, HALF_M = CELLS * CELL_M / 2, WALL_M = 14;

typedef struct {
    FILE *out;
    Random random;
    Flaw flaw;
    double ratio, growth, step; // each rung's ball is `step` times as wide as the last's
    double platform_m;
} Builder;

static double draw(Builder *builder, double low, double high) {
    return random_between(&builder->random, (float)low, (float)high);
}

Flaw rooms_flaw(int seed) {
    return seed % 10 < 3 ? (Flaw)(1 + (seed / 10 * 3 + seed % 10) % (FLAW_COUNT - 1)) : FLAW_NONE;
}

// The diameter that takes the rung's kind. The last is the prize's.
static double rung_m(const Builder *builder, int rung) {
    return 0.95 * pow(builder->step, rung);
}

static double kind_m3(const Builder *builder, int rung) {
    return builder->ratio * sphere_volume(rung_m(builder, rung));
}

static void write_kinds(Builder *builder) {
    for (int rung = 0; rung <= RUNGS; rung++) {
        double volume_m3 = kind_m3(builder, rung), stretch = draw(builder, 0.7, 1.5),
               side_m = cbrt(volume_m3 / stretch);
        int shape = random_below(&builder->random, 3);
        fprintf(builder->out, "\"k%d\": {\"parts\": [", rung);
        if (shape == 0)
            fprintf(builder->out, "{\"sphere\": %f}", sphere_diameter(volume_m3));
        else if (shape == 1)
            fprintf(builder->out, "{\"cylinder\": {\"diameter\": %f, \"height\": %f}}", side_m,
                    side_m * stretch * 4 / GLM_PI);
        else
            fprintf(builder->out, "{\"box\": [%f, %f, %f]}", side_m, side_m * stretch, side_m);
        fprintf(builder->out, "]},\n");
    }
}

static void write_furniture(Builder *builder, double x, double z) {
    int feature = random_below(&builder->random, 7);
    double heading = draw(builder, 0, 360), a = draw(builder, 0, 1), b = draw(builder, 0, 1);
    FILE *out = builder->out;
    if (feature == 0) // a step, a ledge or a cupboard
        fprintf(out, "{\"box\": [%f, %f, %f], ", 2 + 3 * a, 0.3 + 9 * b * b, 4.5 - 2 * a);
    else if (feature == 1) // a partition
        fprintf(out, "{\"box\": [%f, 12, 0.1], ", 4 + 4 * a);
    else if (feature == 2)
        fprintf(out, "{\"cylinder\": {\"diameter\": %f, \"height\": 16}, ", 0.3 + 2.5 * a);
    else if (feature == 3) // a table, which the ball stops fitting under
        fprintf(out,
                "{\"box\": [0.2, %f, 0.2], \"grid\": {\"count\": [2, 1, 2], \"step\": [3.8, 0, "
                "3.8]}, \"at\": [%f, 0, %f], \"heading\": %f},\n"
                "{\"box\": [4.2, 0.1, 4.2], \"at\": [%f, %f, %f], \"heading\": %f},\n",
                2 * (1.2 + 2 * a), x, z, heading, x, 1.25 + 2 * a, z, heading);
    else if (feature == 4) // a dome
        fprintf(out, "{\"sphere\": [%f, %f, 3], ", 2 + 3 * a, 0.5 + 3 * b);
    else if (feature == 5) // two cupboards with a gap between
        fprintf(out,
                "{\"box\": [1, 10, 3], \"grid\": {\"count\": [2, 1, 1], \"step\": [%f, 0, 0]}, ",
                2.2 + 1.5 * a);
    if (feature != 3 && feature != 6)
        fprintf(out, "\"at\": [%f, 0, %f], \"heading\": %f},\n", x, z, heading);
}

// In the north-west corner, with a ramp down along the north wall.
static void write_platform(Builder *builder) {
    double height_m = builder->platform_m = draw(builder, 1.5, 3.5);
    double width_m = draw(builder, 3, 5);
    fprintf(builder->out,
            "{\"box\": [8, %f, 8], \"at\": [%f, %f, %f]},\n"
            "{\"extrude\": {\"outline\": [[0, 0], [9, 0], [0, %f]], \"depth\": %f}, \"at\": [%f, "
            "0, %f]},\n",
            height_m, 4 - HALF_M, height_m / 2, 4 - HALF_M, height_m, width_m, 8 - HALF_M,
            3 - HALF_M);
}

// In the south-east corner: a roofed cell, perhaps with a door, or a shelf high on the wall.
static void write_flaw(Builder *builder) {
    double middle_m = HALF_M - 4, door_m = 0;
    if (builder->flaw == FLAW_GOAL_ON_A_SHELF)
        fprintf(builder->out, "{\"box\": [8, 0.2, 8], \"at\": [%f, %f, %f]},\n", middle_m,
                WALL_M - 2.1, middle_m);
    if (builder->flaw == FLAW_NONE || builder->flaw == FLAW_TOO_LITTLE ||
        builder->flaw == FLAW_GOAL_ON_A_SHELF)
        return;
    if (builder->flaw == FLAW_GOAL_BEHIND_A_DOOR)
        door_m = rung_m(builder, RUNGS - 1) * draw(builder, 0.7, 0.95);
    fprintf(builder->out,
            "{\"box\": [8, 5, 0.2], \"at\": [%f, 2.5, %f]}, {\"box\": [8, 0.2, 8], \"at\": [%f, 5, "
            "%f]},\n"
            "{\"box\": [0.2, 5, %f], \"at\": [%f, 2.5, %f], \"grid\": {\"count\": [1, 1, 2], "
            "\"step\": [0, 0, %f]}},\n",
            middle_m, middle_m - 4, middle_m, middle_m, 4 - door_m / 2, middle_m - 4, middle_m,
            4 + door_m / 2);
}

static void write_scenery(Builder *builder) {
    fprintf(
        builder->out,
        "{\"box\": [%f, 1, %f], \"at\": [0, -0.5, 0]},\n"
        "{\"box\": [%f, %f, 0.4], \"at\": [0, %f, 0], \"ring\": {\"count\": 4, \"radius\": %f}},\n",
        2 * HALF_M, 2 * HALF_M, 2 * HALF_M + 1, WALL_M, WALL_M / 2, HALF_M + 0.2);
    for (int cell = 2; cell < CELLS * CELLS - 1; cell++) {
        int column = cell % CELLS - CELLS / 2, row = cell / CELLS - CELLS / 2;
        if (column || row)
            write_furniture(builder, column * CELL_M, row * CELL_M);
    }
    write_platform(builder);
    write_flaw(builder);
}

static void write_patch(Builder *builder, int rung, int count, vec3s middle, double half_m) {
    fprintf(builder->out,
            "{\"kind\": \"k%d\", \"count\": %d, \"y\": %f, \"area\": [[%f, %f], [%f, %f]]},\n",
            rung, count, middle.y, middle.x - half_m, middle.z - half_m, middle.x + half_m,
            middle.z + half_m);
}

// In a sound room each rung has from too little to plenty. A starved one and all below it have too
// little between them.
static void write_props(Builder *builder) {
    bool starves = builder->flaw == FLAW_TOO_LITTLE || builder->flaw == FLAW_RUNG_WALLED_IN;
    vec3s corner =
        v3(HALF_M - 4, builder->flaw == FLAW_GOAL_ON_A_SHELF ? WALL_M - 2 : 0, HALF_M - 4);
    vec3s floor = v3(-2.5f, 0, -2.5f), platform = v3(4 - HALF_M, builder->platform_m, 4 - HALF_M);
    double ball_m3 = sphere_volume(1);
    for (int rung = 0; rung < RUNGS; rung++) {
        double each_m3 = builder->growth * kind_m3(builder, rung);
        double wanted_m3 = sphere_volume(rung_m(builder, rung + 1)),
               plenty = draw(builder, 0.95, 1.7);
        int count = (int)ceil(
            plenty * (wanted_m3 - fmin(ball_m3, sphere_volume(fmax(rung_m(builder, rung), 1)))) /
            each_m3);
        if (starves)
            count = (int)fmin(count,
                              (0.98 * sphere_volume(rung_m(builder, RUNGS)) - ball_m3) / each_m3);
        ball_m3 += count * each_m3;
        int above = rung == 2 ? count / 3 : 0;
        write_patch(builder, rung, above, platform, 3);
        write_patch(builder, rung, count - above, floor, HALF_M - 6);
    }
    if (builder->flaw == FLAW_RUNG_WALLED_IN)
        write_patch(builder, RUNGS - 1, 6, corner, 3);
    write_patch(builder, RUNGS, 1, builder->flaw && !starves ? corner : floor,
                builder->flaw && !starves ? 1 : 9);
}

char *rooms_text(int seed) {
    char *text = NULL;
    size_t size;
    Builder builder = {open_memstream(&text, &size), {(uint64_t)seed}, .flaw = rooms_flaw(seed)};
    bool generous = draw(&builder, 0, 1) < 0.5;
    builder.ratio = generous ? 0.05 : 0.0064;
    builder.growth = draw(&builder, 1, 2) * (generous ? 1 : 6);
    builder.step = draw(&builder, 1.13, 1.22);
    double scale = 0.05 * pow(100, draw(&builder, 0, 1)), heading = draw(&builder, 0, 360);
    int goal = random_below(&builder.random, 4);
    fprintf(builder.out,
            "{\"scale\": %f, \"ball\": {\"diameter\": 1, \"heading\": %f},\n\"rules\": "
            "{\"stick_ratio\": %g, \"growth\": %f, ",
            scale, heading, builder.ratio, builder.growth);
    if (goal == 0 && (builder.flaw == FLAW_NONE || builder.flaw == FLAW_TOO_LITTLE ||
                      builder.flaw == FLAW_RUNG_WALLED_IN))
        fprintf(builder.out, "\"goal_diameter\": %f", rung_m(&builder, RUNGS));
    else if (goal > 1) // otherwise, every prop
        fprintf(builder.out, "\"goal_kinds\": [\"k%d\"]", RUNGS);
    fprintf(builder.out, "},\n\"kinds\": {\n");
    write_kinds(&builder);
    fprintf(builder.out, "},\n\"scenery\": [\n");
    write_scenery(&builder);
    fprintf(builder.out, "],\n\"scatter\": [\n");
    write_props(&builder);
    fprintf(builder.out, "]}\n");
    fclose(builder.out);
    return text;
}
