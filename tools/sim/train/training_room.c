#include "training_room.h"

#include "core/random.h"
#include "physics/vector.h"
#include "platform/libc.h"

// It is written for a ball 1 m across and then scaled. Furniture stands in a grid of cells, so that
// no two pieces overlap, and the ball starts in the middle one.
enum { CELLS = 5, RUNGS = 9 };
static const double FIRST_RUNG = 0.05, RUNG_STEP = 2.1; // volumes, against the most that sticks

typedef struct {
    FILE *out;
    Random random;
    double width_m, ratio;
} TrainingRoom;

// C leaves the order of a call's arguments open, so no call has two of these.
static double draw(TrainingRoom *room, double low, double high) {
    return random_between(&room->random, (float)low, (float)high);
}

static void write_kinds(TrainingRoom *room) {
    for (int rung = 0; rung < RUNGS; rung++) {
        double volume_m3 = room->ratio * sphere_volume(1) * FIRST_RUNG * pow(RUNG_STEP, rung);
        double stretch = draw(room, 0.4, 1.6), side_m = cbrt(volume_m3 / stretch);
        fprintf(room->out, "\"k%d\": {\"parts\": [", rung);
        if (draw(room, 0, 1) < 0.15)
            fprintf(room->out, "{\"sphere\": %.4f}]},\n", sphere_diameter(volume_m3));
        else
            fprintf(room->out, "{\"box\": [%.4f, %.4f, %.4f]}]},\n", side_m, side_m * stretch,
                    side_m);
    }
}

static void write_furniture(TrainingRoom *room, double x, double z) {
    double cell_m = room->width_m / CELLS, heading = draw(room, 0, 360), sort = draw(room, 0, 7);
    double a = draw(room, 0, 1), b = draw(room, 0, 1);
    FILE *out = room->out;
    fprintf(out, "{\"at\": [%.2f, 0, %.2f], \"heading\": %.0f, ", x, z, heading);
    if (sort < 2) // a step, a ledge or a cupboard
        fprintf(out, "\"box\": [%.2f, %.2f, %.2f]},\n", cell_m * (0.2 + 0.4 * a), 0.3 + 9 * b * b,
                cell_m * (0.6 - 0.4 * a));
    else if (sort < 4) // a partition
        fprintf(out, "\"box\": [%.2f, 10, 0.2]},\n", cell_m * (0.5 + 0.45 * a));
    else if (sort < 5) // the legs of a table
        fprintf(out,
                "\"box\": [%.2f, 12, 0.4], \"grid\": {\"count\": [2, 1, 2], \"step\": [%.2f, 0, "
                "%.2f]}},\n",
                0.2 + 0.6 * b, cell_m / 2, cell_m * (0.2 + 0.3 * a));
    else if (sort < 6) // a fence that the ball can see over
        fprintf(out, "\"box\": [%.2f, %.2f, 0.2]},\n", cell_m * (0.5 + 0.4 * a), 1 + 1.5 * b);
    else
        fprintf(out, "\"cylinder\": {\"diameter\": %.2f, \"height\": 14}},\n", 0.4 + 3 * a);
}

static void write_hill(TrainingRoom *room, double x, double z) {
    double radius_m = room->width_m / CELLS * draw(room, 0.5, 0.9);
    fprintf(room->out, "{\"at\": [%.2f, %.2f], \"radius\": %.2f, \"height\": %.2f},\n", x, z,
            radius_m, radius_m * draw(room, -0.15, 0.35));
}

static void write_cells(TrainingRoom *room, double share,
                        void (*write)(TrainingRoom *room, double x, double z)) {
    for (int cell = 0; cell < CELLS * CELLS; cell++) {
        int column = cell % CELLS - CELLS / 2, row = cell / CELLS - CELLS / 2;
        if (draw(room, 0, 1) < share && (column || row))
            write(room, column * room->width_m / CELLS, row * room->width_m / CELLS);
    }
}

static void write_scenery(TrainingRoom *room) {
    FILE *out = room->out;
    double width_m = room->width_m;
    bool has_hills = draw(room, 0, 1) < 0.25;
    if (has_hills) {
        fprintf(out, "\"terrain\": {\"size\": [%.1f, %.1f], \"hills\": [\n", width_m, width_m);
        write_cells(room, 0.3, write_hill);
        fputs("]},\n", out);
    }
    fputs("\"scenery\": [\n", out);
    if (!has_hills)
        fprintf(out, "{\"box\": [%.1f, 1, %.1f], \"at\": [0, -0.5, 0]},\n", width_m, width_m);
    if (has_hills || draw(room, 0, 1) < 0.65)
        fprintf(out,
                "{\"box\": [%.1f, 16, 0.4], \"at\": [0, 4, 0], \"ring\": {\"count\": 4, "
                "\"radius\": %.2f}},\n",
                width_m, width_m / 2);
    else // what falls off lands where there is nothing to take
        fputs("{\"box\": [400, 1, 400], \"at\": [0, -12, 0]},\n", out);
    write_cells(room, draw(room, 0.2, 0.8), write_furniture);
    fputs("],\n", out);
}

// From thick on the ground to few and far between. Each rung keeps to a part of the room.
static void write_props(TrainingRoom *room) {
    static const char *const FIGURES[] = {"", "", ", \"in\": \"trails\"", ", \"in\": \"patches\"",
                                          ", \"in\": [\"rings\", \"trails\"]"};
    double per_m2 = 0.004 * pow(9, draw(room, 0, 1)), half_m = room->width_m / 2 - 1;
    fputs("\"scatter\": [\n", room->out);
    for (int rung = RUNGS - 1; rung >= 0; rung--) {
        double reach_m = half_m * draw(room, 0.6, 1);
        double x = draw(room, -1, 1) * (half_m - reach_m);
        double z = draw(room, -1, 1) * (half_m - reach_m);
        int count = 3 + (int)(per_m2 * 4 * reach_m * reach_m * pow(0.85, rung) * 2);
        fprintf(room->out,
                "{\"kind\": \"k%d\", \"count\": %d, \"area\": [[%.1f, %.1f], [%.1f, %.1f]]%s},\n",
                rung, count, x - reach_m, z - reach_m, x + reach_m, z + reach_m,
                FIGURES[random_below(&room->random, sizeof FIGURES / sizeof *FIGURES)]);
    }
    fputs("]", room->out);
}

char *training_room_text(uint64_t seed) {
    char *text = NULL;
    size_t size;
    TrainingRoom room = {.out = open_memstream(&text, &size), .random = {seed}};
    room.width_m = round(draw(&room, 36, 64));
    room.ratio = 0.0064 * pow(16, draw(&room, 0, 1));
    fprintf(room.out, "{\"scale\": %.3g,\n", 0.05 * pow(60, draw(&room, 0, 1)));
    fprintf(room.out, "\"ball\": {\"diameter\": 1, \"heading\": %.0f},\n", draw(&room, 0, 360));
    fprintf(room.out,
            "\"rules\": {\"stick_ratio\": %.4f, \"growth\": %.2f, \"goal_diameter\": 1000},\n"
            "\"kinds\": {\n",
            room.ratio, draw(&room, 0.06, 0.14) / room.ratio);
    write_kinds(&room);
    fputs("},\n", room.out);
    write_scenery(&room);
    write_props(&room);
    fputs("}", room.out);
    fclose(room.out);
    return text;
}
