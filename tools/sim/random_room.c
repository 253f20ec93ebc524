#include "random_room.h"

#include "core/memory.h"
#include "core/random.h"
#include "platform/libc.h"

#include <math.h>
#include <stdbool.h>
#include <stdio.h>

// The room is written for a ball 1 m across, as a grid of cells with one feature in each, so that
// nothing starts inside anything else. The middle cell is the players'.
enum { CELLS = 5, PROP_KINDS = 8 };
typedef enum { CELL_EMPTY, CELL_FEATURE, CELL_HILL, CELL_SURFACE, CELL_HINGE, CELL_PLATFORM } Cell;

static const double CELL_M = 5;

// C leaves the order of a call's arguments open, so each draw is made before the call that uses it.
typedef struct {
    FILE *out;
    Random random;
    float u[6]; // 0..1
    Cell cells[CELLS * CELLS];
} RoomBuilder;

static const float *draw(RoomBuilder *builder) {
    for (int i = 0; i < COUNT_OF(builder->u); i++)
        builder->u[i] = random_between(&builder->random, 0, 1);
    return builder->u;
}

static void write_kinds(RoomBuilder *builder) {
    for (int kind = 0; kind < PROP_KINDS; kind++) {
        const float *u = draw(builder);
        double size = 0.08 * pow(1.38, kind), a = size * (0.6 + 0.6 * u[0]),
               b = size * (0.5 + u[1]);
        fprintf(builder->out, "      \"k%d\": {\"parts\": [", kind);
        switch ((int)(u[2] * 5)) {
        case 0:
            fprintf(builder->out, "{\"sphere\": %.3f}", a);
            break;
        case 1:
            fprintf(builder->out, "{\"cylinder\": {\"diameter\": %.3f, \"height\": %.3f}}", a, b);
            break;
        case 2:
            fprintf(builder->out,
                    "{\"lathe\": [[%.3f, 0], [%.3f, %.3f], [%.3f, %.3f], [%.3f, %.3f]]}", a / 2,
                    a / 2, b * 0.6, a / 6, b, a / 6, b * 1.3);
            break;
        case 3:
            fprintf(builder->out, "{\"box\": [%.3f, %.3f, %.3f]}", a * 1.4, b / 4, a / 2);
            break;
        default:
            fprintf(builder->out, "{\"box\": [%.3f, %.3f, %.3f]}", a, b, size);
        }
        fprintf(builder->out, "]},\n");
    }
    fprintf(builder->out,
            "      \"pole\": {\"volume\": 0.003, \"parts\": [{\"box\": [0.06, 0.06, %.2f]}]},\n"
            "      \"plank\": {\"parts\": [{\"box\": [1.6, 0.1, 4]}]},\n"
            "      \"door\": {\"parts\": [{\"box\": [2, 1.6, 0.1], \"at\": [1, 0.9, 0]}]},\n"
            "      \"swing\": {\"parts\": [{\"box\": [1.4, 2, 0.2], \"at\": [0, -1, 0]}]},\n"
            "      \"slab\": {\"parts\": [{\"box\": [2.2, 0.15, 2.2]}]},\n",
            1.8 + 1.4 * draw(builder)[0]);
}

static void write_feature(RoomBuilder *builder, double x, double z) {
    const float *u = draw(builder);
    FILE *out = builder->out;
    fprintf(out, "      {\"at\": [%.1f, 0, %.1f], \"heading\": %.0f, ", x, z, 360 * u[0]);
    switch ((int)(u[1] * 8)) {
    case 0: // a step, a ledge or a block
        fprintf(out, "\"box\": [%.2f, %.2f, %.2f]},\n", 1 + 2 * u[2], 0.1 + 4 * u[3] * u[3],
                1 + 2 * u[4]);
        break;
    case 1: // a thin wall
        fprintf(out, "\"box\": [4, %.2f, %.3f]},\n", 2 + 8 * u[2], 0.01 + 0.1 * u[3]);
        break;
    case 2:
        fprintf(out, "\"cylinder\": {\"diameter\": %.2f, \"height\": 14}},\n",
                0.1 + 1.5 * u[2] * u[2]);
        break;
    case 3: // a ramp
        fprintf(
            out,
            "\"extrude\": {\"outline\": [[-1.8, 0], [1.8, 0], [1.8, %.2f]], \"depth\": 2.5}},\n",
            0.3 + 4 * u[2]);
        break;
    case 4: // a slab that leans, to get wedged under
        fprintf(out, "\"box\": [3, 0.1, 7], \"rotate\": [%.0f, 0, 0]},\n", 25 + 40 * u[2]);
        break;
    case 5: // a table, about as high as the ball
        fprintf(out, "\"kind\": \"table%d\"},\n", (int)(u[2] * 3));
        break;
    case 6: // a dome
        fprintf(out, "\"sphere\": [%.2f, %.2f, %.2f]},\n", 1 + 2 * u[2], 0.5 + 3 * u[3],
                1 + 2 * u[4]);
        break;
    default: // two posts that a growing ball stops fitting between
        fprintf(
            out,
            "\"box\": [0.6, 6, 2], \"grid\": {\"count\": [2, 1, 1], \"step\": [%.2f, 0, 0]}},\n",
            1.55 + 0.6 * u[2]);
    }
}

static void write_hill(RoomBuilder *builder, double x, double z) {
    const float *u = draw(builder);
    fprintf(builder->out, "      {\"at\": [%g, %g], \"radius\": %.2f, \"height\": %.2f},\n", x, z,
            1.6 + 0.8 * u[0], 2.6 * u[1] - 0.8);
}

static void write_surface(RoomBuilder *builder, double x, double z) {
    static const char *const SURFACES[] = {
        "\"box\": [3.4, 0.06, 3.4], \"friction\": 0.1",
        "\"box\": [3.4, 0.06, 3.4], \"bounce\": 0.9",
        "\"box\": [2, 0.06, 4], \"conveyor\": [0, 0, -1.5]",
        "\"cylinder\": {\"diameter\": 1, \"height\": 3}, \"bumper\": 2",
        "\"box\": [4, 3, 0.2], \"opens_at\": 1.2"};
    const float *u = draw(builder);
    fprintf(builder->out, "      {\"at\": [%g, 0, %g], \"heading\": %.0f, %s},\n", x, z, 360 * u[0],
            SURFACES[(int)(u[1] * COUNT_OF(SURFACES))]);
}

static void write_hinge(RoomBuilder *builder, double x, double z) {
    static const struct {
        const char *kind, *axis;
        double y, tip_deg;
    } HINGED[] = {
        {"plank", "1, 0, 0", 0.45, 11}, {"door", "0, 1, 0", 0, 0}, {"swing", "1, 0, 0", 2.3, 0}};
    const float *u = draw(builder);
    int which = (int)(u[1] * COUNT_OF(HINGED));
    fprintf(
        builder->out,
        "      {\"kind\": \"%s\", \"at\": [%g, %g, %g], \"heading\": %.0f, \"rotate\": [%g, 0, 0], "
        "\"by_origin\": true, \"hinge\": {\"axis\": [%s]}},\n",
        HINGED[which].kind, x, HINGED[which].y, z, 360 * u[0], HINGED[which].tip_deg,
        HINGED[which].axis);
}

// A lift, or a platform that shuttles across its cell.
static void write_path(RoomBuilder *builder, double x, double z) {
    const float *u = draw(builder);
    bool rises = u[0] < 0.5f;
    fprintf(builder->out,
            "      \"%g %g\": {\"through\": [[%g, 0, %g], [%g, %.1f, %g]], \"loop\": false, "
            "\"wait\": %.1f},\n",
            x, z, rises ? x : x - 1.2, z, rises ? x : x + 1.2, rises ? 1 + 2.5 * u[1] : 0, z,
            2 * u[2]);
}

static void write_platform(RoomBuilder *builder, double x, double z) {
    fprintf(builder->out,
            "      {\"kind\": \"slab\", \"at\": [%g, 0, %g], \"follow\": \"%g %g\", \"speed\": "
            "%.2f},\n",
            x, z, x, z, 0.3 + draw(builder)[0]);
}

static void choose_cells(RoomBuilder *builder, bool has_terrain) {
    for (int cell = 0; cell < CELLS * CELLS; cell++) {
        float u = draw(builder)[0];
        builder->cells[cell] = cell == CELLS * CELLS / 2 ? CELL_EMPTY
                               : u < 0.3f && has_terrain ? CELL_HILL
                               : u < 0.7f                ? CELL_FEATURE
                               : u < 0.84f               ? CELL_SURFACE
                               : u < 0.92f               ? CELL_HINGE
                                                         : CELL_PLATFORM;
    }
}

static void write_cells(RoomBuilder *builder, Cell sort,
                        void (*write)(RoomBuilder *builder, double x, double z)) {
    for (int cell = 0; cell < CELLS * CELLS; cell++) {
        int column = cell % CELLS - CELLS / 2, row = cell / CELLS - CELLS / 2;
        if (builder->cells[cell] == sort)
            write(builder, column * CELL_M, row * CELL_M);
    }
}

static void write_level(RoomBuilder *builder) {
    FILE *out = builder->out;
    const float *u = draw(builder);
    double width = CELLS * CELL_M + 2;
    bool walled = u[2] < 0.85f, roofed = u[3] < 0.5f, generous = u[1] < 0.6f;
    fprintf(out, "  \"diameters\": [%.3g],\n  \"level\": {\n", 0.05 * pow(1000, u[0] * u[0]));
    fprintf(out,
            "    \"rules\": {\"stick_ratio\": %g, \"growth\": %.1f, \"goal_diameter\": 1000},\n",
            generous ? 0.1 : 0.0064, (generous ? 1 : 4) * (1 + 2 * u[4]));
    fprintf(out, "    \"ball\": {\"diameter\": 1, \"heading\": %.0f},\n    \"kinds\": {\n",
            360 * u[5]);
    bool has_terrain = draw(builder)[0] < 0.5f;
    choose_cells(builder, has_terrain);
    write_kinds(builder);
    for (int i = 0; i < 3; i++)
        fprintf(
            out,
            "      \"table%d\": {\"parts\": [{\"box\": [3.2, 0.08, 3.2], \"at\": [0, %.2f, 0]}, "
            "{\"box\": [0.15, %.2f, 0.15], \"at\": [1.5, %.2f, 1.5], \"mirror\": \"xz\"}]},\n",
            i, 1.1 + i * 0.4, 1.1 + i * 0.4, 0.55 + i * 0.2);
    fprintf(out, "    },\n    \"paths\": {\n");
    write_cells(builder, CELL_PLATFORM, write_path);
    fprintf(out, "    },\n    \"props\": [\n");
    write_cells(builder, CELL_PLATFORM, write_platform);
    write_cells(builder, CELL_HINGE, write_hinge);
    if (has_terrain) {
        fprintf(out, "    ],\n    \"terrain\": {\"size\": [%g, %g], \"hills\": [\n", width, width);
        write_cells(builder, CELL_HILL, write_hill);
        fprintf(out, "    ]},\n    \"scenery\": [\n");
    } else {
        fprintf(
            out,
            "    ],\n    \"scenery\": [\n      {\"box\": [%g, 0.1, %g], \"at\": [0, -0.05, 0]},\n",
            width, width);
    }
    if (walled)
        fprintf(out,
                "      {\"box\": [%g, 7, 0.05], \"at\": [0, 3.5, 0], \"ring\": {\"count\": 4, "
                "\"radius\": %g}},\n",
                width, width / 2);
    if (roofed)
        fprintf(out, "      {\"box\": [%g, 0.05, %g], \"at\": [0, 7, 0]},\n", width, width);
    write_cells(builder, CELL_FEATURE, write_feature);
    write_cells(builder, CELL_SURFACE, write_surface);
    fprintf(out, "    ],\n    \"scatter\": [\n      {\"kind\": \"pole\", \"count\": 6, \"area\": "
                 "[[-12, -12], [12, 12]]},\n");
    for (int kind = PROP_KINDS - 1; kind >= 0; kind--)
        fprintf(out,
                "      {\"kind\": \"k%d\", \"count\": %d, \"area\": [[-12, -12], [12, 12]]},\n",
                kind, 150 / (1 + kind));
    fprintf(out, "    ]\n  },\n");
}

static void write_inputs(RoomBuilder *builder, double seconds) {
    static const char *const PRESSES[] = {", \"press\": \"dash\"", ", \"press\": \"dash\"",
                                          ", \"press\": \"turn\"", ", \"press\": \"view\""};
    fprintf(builder->out, "[\n");
    for (double at_s = 0; at_s < seconds;) {
        const float *u = draw(builder);
        double push = u[0] < 0.15f ? 0 : fmin(0.4 + u[0], 1), angle = u[1] < 0.4f ? 0 : 10.5 * u[1],
               look = u[2] < 0.25f;
        int press = (int)(u[4] * 10);
        fprintf(builder->out,
                "    {\"at\": %.2f, \"move\": [%.2f, %.2f], \"look\": [%.2f, %.2f]%s},\n", at_s,
                push * sin(angle), push * cos(angle), look * (8 * u[2] - 1), look * (2 * u[3] - 1),
                press < COUNT_OF(PRESSES) ? PRESSES[press] : "");
        at_s += 0.1 + 2.4 * u[5];
    }
    fprintf(builder->out, "  ],\n");
}

char *random_room_scenario(int seed, double seconds) {
    char *text = NULL;
    size_t size;
    RoomBuilder builder = {.out = open_memstream(&text, &size), .random = {(uint64_t)seed}};
    FILE *out = builder.out;
    fprintf(out, "{\n  \"seed\": %d,\n  \"seconds\": %g,\n", seed, seconds);
    write_level(&builder);
    fprintf(out, "  \"inputs\": ");
    write_inputs(&builder, seconds);
    int others = draw(&builder)[0] < 0.3f ? 1 + (int)(builder.u[1] * 3) : 0;
    fprintf(out, "  \"other_inputs\": [");
    for (int ball = 1; ball <= others; ball++)
        write_inputs(&builder, seconds);
    fprintf(out, "],\n  \"commands\": [");
    for (int ball = 1; ball <= others; ball++)
        fprintf(out, "{\"at\": 0, \"do\": \"join\", \"ball\": %d}, ", ball);
    if (others)
        fprintf(out, "{\"at\": %g, \"do\": \"leave\", \"ball\": 1}", seconds / 2);
    fprintf(out,
            "],\n  \"expect\": [{\"always\": true, \"ball.diameter\": {\"min\": 0.999999}}]\n}\n");
    fclose(out);
    return text;
}
