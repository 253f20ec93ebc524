// Figurines drawn off screen, and the pixels read back.
#include "cylinder.h"
#include "gfx/window.h"
#include "level/animation/posture.h"
#include "testing.h"
#include "view/world/closed.h"
#include "view/world/scene.h"

#include <epoxy/gl.h>

// The eye is on +Z, and sees from -2 to 2 each way at z = 0.
enum { SIDE = 128, PIXELS = SIDE * SIDE };
static const float EYE_M = 20;
static const Color SKY = {0, 0, 255, 255};

typedef struct {
    Color pixels[PIXELS];
} Picture;

static Window window;
static Level nothing;
static Scene *scene;
static Figurine figurines[2];
static Kind kinds[2];
static Level level;

static int set_up(void **state) {
    (void)state;
    Error error;
    require(window_open(&window, "", SIDE, SIDE, true, &error), "%s", error.text);
    scene = scene_create(&nothing, &error);
    require(scene, "%s", error.text);
    return 0;
}

static int tear_down(void **state) {
    (void)state;
    scene_destroy(scene);
    window_close(&window);
    return 0;
}

// As kinds 0 and 1; the first is scenery too. Texture 0 is opaque red, then clear green.
static void load(Figurine first, Figurine second) {
    static const uint8_t RGBA[] = {255, 0, 0, 255, 0, 255, 0, 0};
    static Texture texture = {.image = {2, 1, RGBA}, .sampling = {WRAP_REPEAT, WRAP_REPEAT, false}};
    static Placement piece;
    figurines[0] = first;
    figurines[1] = second;
    for (int i = 0; i < 2; i++)
        kinds[i] = (Kind){.id = "thing",
                          .figurine = &figurines[i],
                          .rig = figurines[i].rig,
                          .clips = figurines[i].clips,
                          .radius_m = 2.1f};
    level =
        (Level){.kinds = {kinds, 2, 2}, .textures = {&texture, 1, 1}, .scenery = {&piece, 1, 1}};
    Error error;
    require(scene_change_level(scene, &level, &error), "%s", error.text);
}

static void begin(void) {
    View view = {v3(0, 0, EYE_M), v3(0, 0, -1), V3_UP, 2 * atanf(2 / EYE_M), 1};
    scene_begin(scene, view, (Viewport){0, 0, SIDE, SIDE}, &SKY);
}

static Picture finish(void) {
    Picture picture;
    scene_finish(scene);
    glReadPixels(0, 0, SIDE, SIDE, GL_RGBA, GL_UNSIGNED_BYTE, picture.pixels);
    assert_int_equal(glGetError(), GL_NO_ERROR);
    return picture;
}

static Figure figure_at(int kind, vec3s position) {
    return (Figure){pose_at(position), kind, 1, SKY, 0, .layer = LAYER_THINGS};
}

static Picture draw(Figure figure, int copy, double now_s) {
    begin();
    scene_add_playing(scene, &figure, copy, now_s);
    return finish();
}

static bool differ(Color a, Color b) {
    return abs(a.r - b.r) > 1 || abs(a.g - b.g) > 1 || abs(a.b - b.b) > 1;
}

static int differences(Picture a, Picture b) {
    int count = 0;
    for (int i = 0; i < PIXELS; i++)
        count += differ(a.pixels[i], b.pixels[i]);
    return count;
}

static int covered(Picture picture) {
    int count = 0;
    for (int i = 0; i < PIXELS; i++)
        count += differ(picture.pixels[i], SKY);
    return count;
}

static Color pixel_at(Picture picture, float x, float y) {
    return picture.pixels[(int)((y + 2) / 4 * SIDE) * SIDE + (int)((x + 2) / 4 * SIDE)];
}

#define assert_pixel(picture, x, y, ...)                                                           \
    assert_false(differ(pixel_at(picture, x, y), (Color){__VA_ARGS__, 255}))

// The shading shows the normals, so the two pictures match only where those do too.
static void check_against_the_processor(Figurine skinned) {
    Animator animator = {0};
    animator_play(&animator, LOWER, (Cue){.clip = CLIP_SWELL}, 0);
    animator_play(&animator, UPPER, (Cue){.clip = CLIP_BEND}, 0);
    Posture posture;
    posture_init(&posture, skinned.rig);
    posture_update(&posture, &animator, 0.6);
    ModelVertex posed[CYLINDER_VERTICES];
    for (int i = 0; i < CYLINDER_VERTICES; i++) {
        posed[i] = skinned.bound[i];
        posed[i].position = posture_skin_point(&posture, &skinned.skinning[i], posed[i].position);
        posed[i].normal = posture_skin_normal(&posture, &skinned.skinning[i], posed[i].normal);
    }
    posture_destroy(&posture);
    Figurine still = skinned;
    still.vertices = posed;
    still.rig = NULL;
    load(still, skinned);

    Figure figure = {pose_of(v3(0.5f, -1, 0), heading_rotation(0.5f)),
                     0,
                     1.2f,
                     SKY,
                     0.5f,
                     .layer = LAYER_THINGS};
    Picture by_processor = draw(figure, 0, 0);
    begin();
    Figure unseen = figure_at(1, v3(0, 50, 0)); // so that the palette is not the first
    scene_add(scene, &unseen);
    figure.model = 1;
    scene_add_animated(scene, &figure, &animator, 0.6);
    assert_true(covered(by_processor) > PIXELS / 10);
    assert_in_range(differences(finish(), by_processor), 0, 4); // a rounding on the outline
}

static void the_shader_skins_as_the_processor_does(void **state) {
    (void)state;
    Figurine cylinder = cylinder_figurine();
    check_against_the_processor(cylinder);

    // Four weights, on the far end of the longest palette.
    enum { LAST = FIGURINE_MOST_JOINTS - 1 };
    Rig rig = *cylinder.rig;
    Joint joints[FIGURINE_MOST_JOINTS];
    for (int i = 0; i <= LAST; i++) {
        joints[i] = rig.joints[i % 2];
        joints[i].inverse_bind.col[3].x = 0.002f * (float)i;
    }
    rig.joints = joints;
    rig.joint_count = FIGURINE_MOST_JOINTS;
    Skinning skinning[CYLINDER_VERTICES];
    for (int i = 0; i < CYLINDER_VERTICES; i++)
        skinning[i] = (Skinning){{0, 41, LAST - 1, LAST}, {0.4f, 0.3f, 0.2f, 0.1f}};
    cylinder.rig = &rig;
    cylinder.skinning = skinning;
    check_against_the_processor(cylinder);

    // One weight, which has a shader of its own.
    for (int i = 0; i < CYLINDER_VERTICES; i++)
        skinning[i] = (Skinning){{i < CYLINDER_VERTICES / 2 ? 0 : LAST}, {1}};
    check_against_the_processor(cylinder);
}

static Figurine playing(int clip) {
    static int clips[3];
    clips[0] = clips[1] = clips[2] = clip;
    Figurine cylinder = cylinder_figurine();
    cylinder.clips = clips;
    return cylinder;
}

static void copies_play_out_of_step_and_repeat_exactly(void **state) {
    (void)state;
    load(playing(CLIP_BEND), cylinder_figurine());
    Figure figure = figure_at(0, v3(0, -1, 0));
    Picture first = draw(figure, 0, 0.25);
    assert_true(differences(draw(figure, 0, 0.75), first) > 200);
    assert_true(differences(draw(figure, 1, 0.25), first) > 200);
    assert_int_equal(differences(draw(figure, 0, 7.25), first), 0);

    // In one batch, each keeps its own posture.
    Figure left = figure_at(0, v3(-0.7f, -2, 0)), right = figure_at(0, v3(1.5f, 0, 0));
    int apart = covered(draw(left, 0, 0.25)) + covered(draw(right, 1, 0.25));
    begin();
    scene_add_playing(scene, &left, 0, 0.25);
    scene_add_playing(scene, &right, 1, 0.25);
    assert_int_equal(covered(finish()), apart);
}

static void what_a_clip_carries_into_view_is_drawn(void **state) {
    (void)state;
    load(playing(CLIP_SLIDE), cylinder_figurine());
    Figure figure = figure_at(0, v3(-5, -1, 0));
    begin();
    assert_true(scene_radius_px(scene, figure.pose.position, kinds[0].radius_m) == 0);
    assert_int_equal(covered(draw(figure, 0, 0)), 0);
    assert_true(covered(draw(figure, 0, 0.95)) > 500);
}

// A 3 m square that faces the eye. Texture 0 goes across it twice.
static Figurine square(FigurineSection *section, Color color) {
    static const uint32_t INDICES[] = {0, 1, 2, 2, 1, 3};
    static ModelVertex vertices[4];
    for (int i = 0; i < 4; i++)
        vertices[i] = (ModelVertex){v3(i % 2 ? 1.5f : -1.5f, i / 2 ? 1.5f : -1.5f, 0),
                                    v3(0, 0, 1),
                                    {{i % 2 ? 2.0f : 0, 0}},
                                    color};
    section->index_count = 6;
    Figurine figurine = {vertices, 4, INDICES, 6, .rig = NULL};
    for (int detail = 0; detail < FIGURINE_DETAIL_LEVELS; detail++)
        figurine.details[detail] = (FigurineDetail){section, 1};
    return figurine;
}

static Picture draw_square(FigurineSection section, float heading_rad) {
    Figurine figurine = square(&section, (Color){200, 100, 50, 255});
    load(figurine, figurine);
    Figure figure = figure_at(1, V3_ZERO);
    figure.pose.rotation = heading_rotation(heading_rad);
    return draw(figure, 0, 0);
}

static void materials_show_as_they_say(void **state) {
    (void)state;
    // Facing +Z, figure.glsl gives (0.71, 0.7, 0.76) + 0.49 SUN + 0.5 BOUNCE, which is
    // (0.9512, 0.9266, 0.913).
    assert_pixel(draw_square((FigurineSection){.texture = TEXTURE_NONE}, 0), 0, 0, 190, 93, 46);
    assert_pixel(draw_square((FigurineSection){TEXTURE_NONE, .glows = true}, 0), 0, 0, 200, 100,
                 50);
    assert_int_equal(covered(draw_square((FigurineSection){.texture = TEXTURE_NONE}, GLM_PIf)), 0);
    assert_pixel(draw_square((FigurineSection){TEXTURE_NONE, .two_sided = true}, GLM_PIf), 0, 0,
                 190, 93, 46);

    // The middles of the texels are at x = -1.125, -0.375, 0.375 and 1.125.
    Picture opaque = draw_square((FigurineSection){0, .glows = true}, 0);
    Color red = pixel_at(opaque, 0.375f, 0), green = pixel_at(opaque, 1.125f, 0);
    assert_true(red.r > 190 && red.g < 5 && red.b == 0);
    assert_true(green.r < 10 && green.g > 95 && green.b == 0);
    Picture cut = draw_square((FigurineSection){0, .glows = true, .cuts_out = true}, 0);
    assert_false(differ(pixel_at(cut, 0.375f, 0), red));
    assert_false(differ(pixel_at(cut, 1.125f, 0), SKY));
}

static void a_wall_is_see_through_only_before_the_ball(void **state) {
    (void)state;
    FigurineSection section = {TEXTURE_NONE, .glows = true};
    Figurine wall = square(&section, (Color){200, 0, 0, 255});
    load(wall, wall);
    Figure figure = figure_at(0, V3_ZERO);
    figure.layer = LAYER_PIERCED;
    scene_set_peephole(scene, v3(0, 0, -1), 0.4f);
    Picture picture = draw(figure, 0, 0);
    assert_pixel(picture, 0, 0, 60, 0, 178);
    assert_pixel(picture, 1.2f, 0, 200, 0, 0);
    assert_pixel(picture, 0, -0.35f, 200, 0, 0); // as the floor would be
    scene_set_peephole(scene, v3(0, 0, 1), 0.4f);
    assert_pixel(draw(figure, 0, 0), 0, 0, 200, 0, 0);
}

static void only_a_closed_outward_surface_hides_its_back(void **state) {
    (void)state;
    const ModelVertex corners[] = {{.position = {{0, 0, 0}}},
                                   {.position = {{1, 0, 0}}},
                                   {.position = {{0, 1, 0}}},
                                   {.position = {{0, 0, 1}}},
                                   {.position = {{-0.0f, 0, 1}}}};
    const uint32_t outward[] = {1, 2, 4, 0, 2, 1, 0, 1, 3, 0, 3, 2},
                   inward[] = {2, 1, 3, 2, 0, 1, 1, 0, 3, 3, 0, 2};
    FigurineSection section = {TEXTURE_NONE, .two_sided = true, .index_count = 12};
    Figurine figurine = {corners, 5, outward, 12, .details = {{&section, 1}}};
    assert_true(closed_hides_its_back(&figurine));
    section.index_count = 9;
    assert_false(closed_hides_its_back(&figurine));
    section.index_count = 12;
    figurine.indices = inward;
    assert_false(closed_hides_its_back(&figurine));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_shader_skins_as_the_processor_does),
        cmocka_unit_test(copies_play_out_of_step_and_repeat_exactly),
        cmocka_unit_test(what_a_clip_carries_into_view_is_drawn),
        cmocka_unit_test(materials_show_as_they_say),
        cmocka_unit_test(a_wall_is_see_through_only_before_the_ball),
        cmocka_unit_test(only_a_closed_outward_surface_hides_its_back),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
