#include "view/world/studio.h"

#include "gfx/offscreen.h"

// Drawn twice as large and halved: multisampling is slower than that in software.
enum { DRAWN_SIDE = 2 * STUDIO_SIDE, RAYS = 14, SIDES_TRIED = 48, SPARKLES = 9 };

// Shares of the picture's side.
static const struct {
    float widest, least_radius, middle_y, halo_radius;
} FRAME = {.widest = 0.44f, .least_radius = 0.27f, .middle_y = 0.485f, .halo_radius = 0.43f};

static const float FOV_DEG = 22;
static const Color WHITE = {255, 255, 255, 255};

// None is green, as the ball is.
static const struct {
    Color ground, ray, halo;
} BACKDROPS[] = {
    {{255, 214, 102, 255}, {255, 226, 140, 255}, {255, 243, 200, 255}},
    {{140, 205, 250, 255}, {168, 219, 252, 255}, {219, 241, 255, 255}},
    {{255, 176, 200, 255}, {255, 196, 214, 255}, {255, 230, 237, 255}},
    {{198, 176, 244, 255}, {212, 195, 248, 255}, {237, 229, 254, 255}},
    {{255, 186, 140, 255}, {255, 204, 166, 255}, {255, 234, 214, 255}},
};

static Figure rider_figure(const Sim *sim, const Ball *ball, int index, versors turn) {
    const Rider *rider = heap_rider(&ball->heap, index);
    const Placement *placement = &sim->props.items[rider->prop].placement;
    float seated_tick = (float)(sim->tick + 10 * SIM_TICK_HZ);
    float scale;
    Pose seat = heap_pose(&ball->heap, rider, ball->radius_m, seated_tick, &scale);
    return (Figure){pose_combine(pose_of(V3_ZERO, turn), seat),
                    placement->kind,
                    scale,
                    placement->tint,
                    0,
                    .layer = LAYER_THINGS};
}

// Turns the ball so that its fullest side is in view.
static versors best_side(const Heap *heap) {
    vec3s favoured = glms_vec3_normalize(v3(0, 0.3f, 1));
    Random random = {1};
    versors best = GLMS_QUAT_IDENTITY_INIT;
    float best_score = 0;
    for (int side = 0; side < SIDES_TRIED; side++) {
        versors turn;
        for (int i = 0; i < 4; i++)
            turn.raw[i] = random_between(&random, -1, 1);
        turn = glms_quat_normalize(turn);
        vec3s facing = rotate_back(turn, favoured);
        float score = 0;
        for (int i = 0; i < heap_rider_count(heap); i++) {
            const Rider *rider = heap_rider(heap, i);
            score += powf(rider->size_m * fmaxf(glms_vec3_dot(rider->direction, facing), 0), 2);
        }
        if (score > best_score) {
            best_score = score;
            best = turn;
        }
    }
    return best;
}

// The picture's side, at the ball. One long thing may be cut off, rather than shrink the rest.
static float framed_m(const Sim *sim, const Ball *ball, versors turn) {
    float reach_m = 1.15f * ball->radius_m;
    for (int i = 0; i < heap_rider_count(&ball->heap); i++) {
        Figure figure = rider_figure(sim, ball, i, turn);
        Bounds drawn = sim->level->kinds.items[figure.model].drawn;
        Bounds box = bounds_posed((Bounds){glms_vec3_scale(drawn.min, figure.scale),
                                           glms_vec3_scale(drawn.max, figure.scale)},
                                  figure.pose);
        reach_m = fmaxf(reach_m, fmaxf(fmaxf(-box.min.x, box.max.x), fmaxf(-box.min.y, box.max.y)));
    }
    return fminf(reach_m / FRAME.widest, ball->radius_m / FRAME.least_radius);
}

static vec2s around(float angle_rad, float radius) {
    return (vec2s){{0.5f + radius * cosf(angle_rad), FRAME.middle_y + radius * sinf(angle_rad)}};
}

static void draw_sparkle(Canvas *canvas, vec2s at, float radius) {
    for (int upright = 0; upright < 2; upright++) {
        float across = upright ? radius / 3.5f : radius, down = upright ? radius : radius / 3.5f;
        canvas_polygon(canvas,
                       (vec2s[]){{{at.x - across, at.y}},
                                 {{at.x, at.y - down}},
                                 {{at.x + across, at.y}},
                                 {{at.x, at.y + down}}},
                       4, WHITE);
    }
}

static void draw_backdrop(Canvas *canvas, Random *random, int backdrop) {
    canvas_begin(canvas, DRAWN_SIDE, DRAWN_SIDE, (vec2s){{1, 1}});
    float step_rad = 2 * GLM_PIf / RAYS;
    for (int ray = 0; ray < RAYS; ray++)
        canvas_polygon(
            canvas,
            (vec2s[]){around(0, 0), around(ray * step_rad, 1), around((ray + 0.5f) * step_rad, 1)},
            3, BACKDROPS[backdrop].ray);
    canvas_disc(canvas, around(0, 0), FRAME.halo_radius, BACKDROPS[backdrop].halo);
    for (int i = 0; i < SPARKLES; i++) { // in the corners, which the ball leaves free
        float angle_rad = GLM_PI_2f * (i + 0.5f) + 0.17f * (i % 3 - 1);
        vec2s at = around(angle_rad, random_between(random, 0.49f, 0.54f));
        draw_sparkle(canvas, at, random_between(random, 0.018f, 0.042f));
    }
    canvas_flush(canvas);
}

static void draw(Scene *scene, Canvas *canvas, const Sim *sim, const Ball *ball) {
    versors turn = best_side(&ball->heap);
    float side_m = framed_m(sim, ball, turn), distance_m = side_m / 2 / tanf(glm_rad(FOV_DEG) / 2);
    View view = {v3(0, (FRAME.middle_y - 0.5f) * side_m, distance_m), v3(0, 0, -1), V3_UP,
                 glm_rad(FOV_DEG), distance_m / 4};
    Random random = {sim->seed + (uint64_t)sim->tick + (uint64_t)ball->picked_count};
    int backdrop = random_below(&random, COUNT_OF(BACKDROPS)), core = scene_ball_model(scene);
    scene_set_detail(scene, 1);
    scene_begin(scene, view, (Viewport){0, 0, DRAWN_SIDE, DRAWN_SIDE}, &BACKDROPS[backdrop].ground);
    draw_backdrop(canvas, &random, backdrop);
    scene_add(scene,
              &(Figure){pose_of(V3_ZERO, turn), core, 2 * ball->radius_m * ball->heap.core_share,
                        kind_tint(scene_kind(scene, core), (int)(ball - sim->balls)), 0,
                        .layer = LAYER_THINGS});
    for (int i = 0; i < heap_rider_count(&ball->heap); i++) {
        Figure figure = rider_figure(sim, ball, i, turn);
        scene_add_playing(scene, &figure, heap_rider(&ball->heap, i)->prop,
                          (double)sim->tick / SIM_TICK_HZ);
    }
    scene_finish(scene);
}

// In place of a blit, for which a software rasteriser would first compile a shader.
static void read_halved(uint8_t *pixels) {
    enum { ROW = 4 * DRAWN_SIDE, BAND = 32 };
    uint8_t *band = memory_zeroed(2 * (size_t)BAND, ROW);
    for (int first = 0; first < STUDIO_SIDE; first += BAND) {
        offscreen_read(2 * first, DRAWN_SIDE, 2 * BAND, band);
        for (size_t row = 0; row < BAND; row++) {
            for (size_t x = 0; x < STUDIO_SIDE; x++) {
                const uint8_t *from = band + 2 * row * ROW + 8 * x;
                for (int i = 0; i < 4; i++)
                    *pixels++ = (from[i] + from[i + 4] + from[i + ROW] + from[i + ROW + 4] + 2) / 4;
            }
        }
    }
    free(band);
}

bool studio_photograph(Scene *scene, Canvas *canvas, const Sim *sim, const Ball *ball,
                       uint8_t *pixels) {
    Offscreen sheet = {0};
    bool complete = offscreen_begin(&sheet, DRAWN_SIDE, DRAWN_SIDE, true);
    if (complete) {
        draw(scene, canvas, sim, ball);
        read_halved(pixels);
    }
    offscreen_end(&sheet);
    offscreen_destroy(&sheet);
    return complete;
}
