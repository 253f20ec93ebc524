// Rolls about the living room for a minute, and turns whenever a ray finds a wall ahead.
//   cc roll.c -o roll -lm $(pkg-config --cflags --libs korokoro-sim)
#include <korokoro_sim.h>

#include <math.h>
#include <stdio.h>
#include <string.h>

static bool has_wall_ahead(KorokoroSim *sim, const KorokoroSimBody *ball) {
    double heading = korokoro_sim_measure(sim, "camera.heading") * acos(-1) / 180;
    const double *at = ball->position, reach = 4 * ball->diameter;
    const double ahead[3] = {at[0] - sin(heading) * reach, at[1], at[2] - cos(heading) * reach};
    KorokoroSimHit hit;
    return korokoro_sim_cast(sim, at, ahead, 0, 0, &hit) == 1 && hit.prop < 0;
}

int main(int argc, char **argv) {
    KorokoroSim *sim = korokoro_sim_open(argc > 1 ? argv[1] : "room", NULL);
    KorokoroSimBody ball, prop;
    if (!sim || !korokoro_sim_ball(sim, 0, &ball)) {
        fprintf(stderr, "%s\n", korokoro_sim_error());
        return 1;
    }
    for (int turn = 0; turn < 600; turn++) {
        KorokoroSimInput input = {.move = {0, 1}, .look = {has_wall_ahead(sim, &ball), 0}};
        korokoro_sim_input(sim, 0, &input);
        korokoro_sim_step(sim, KOROKORO_SIM_HZ / 10);
        korokoro_sim_ball(sim, 0, &ball);

        const KorokoroSimEvent *events;
        for (int i = 0, count = korokoro_sim_events(sim, &events); i < count; i++) {
            if (strcmp(events[i].type, "stick") == 0 &&
                korokoro_sim_prop(sim, events[i].prop, &prop))
                printf("%5.1f s: %s\n", (double)events[i].tick / KOROKORO_SIM_HZ, prop.kind);
        }
    }
    printf("The ball is %.3f m across.\n", ball.diameter);
    return !korokoro_sim_close(sim);
}
