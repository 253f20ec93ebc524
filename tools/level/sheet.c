#include "sheet.h"

#include "gfx/canvas.h"
#include "gfx/target.h"
#include "gfx/window.h"
#include "phrase.h"
#include "platform/paths.h"
#include "posing.h"
#include "sim/camera.h"
#include "view/world/scene.h"

#include <string.h>

enum { CELL = 240, LABEL_HEIGHT = 60, MARGIN = 6, WIDEST_PX = 1920, LARGEST_SCALE = 3 };
enum { MOST_IN_ONE_ROW = 4 };

static const float FOV_DEG = 20, ELBOW_ROOM = 1.04f, PAGE_ASPECT = 1.3f;
static const Color PAPER = {251, 244, 228, 255}, TILE = {205, 214, 226, 255},
                   INK = {44, 47, 62, 255}, SOFT_INK = {96, 96, 112, 255};

typedef struct {
    const Gallery *gallery;
    const SheetPlan *plan;
    int columns;
    Window window;
    Canvas *canvas;
    Scene *scene;
    const Level *in_scene;
} ContactSheet;

static int count_on_page(const ContactSheet *sheet, int first) {
    return glm_min(sheet->gallery->exhibits.count - first, sheet->plan->per_page);
}

static vec2s layout_of(const ContactSheet *sheet, int first) {
    int rows = (count_on_page(sheet, first) + sheet->columns - 1) / sheet->columns;
    return (vec2s){{sheet->columns * CELL, rows * (CELL + LABEL_HEIGHT)}};
}

static OptionSize size_of(const ContactSheet *sheet, int first) {
    if (sheet->plan->size.width)
        return sheet->plan->size;
    vec2s layout = layout_of(sheet, first);
    float scale = fminf(WIDEST_PX / layout.x, LARGEST_SCALE);
    return (OptionSize){(int)(layout.x * scale), (int)(layout.y * scale)};
}

static Path page_path(const SheetPlan *plan, int first) {
    if (first == 0)
        return paths_format("%s", plan->output);
    Path name =
        paths_format("%s-%d.png", paths_stem(plan->output).text, first / plan->per_page + 1);
    return paths_beside(plan->output, name.text);
}

static void draw_portrait(const ContactSheet *sheet, const Exhibit *exhibit, Rect cell) {
    const Kind *kind = exhibit_kind(exhibit);
    Bounds box = posing_bounds(kind, &exhibit->animator, sheet->plan->time_s);
    versors turn = heading_rotation(glm_rad((float)sheet->plan->heading_deg));
    versors looking = camera_rotation(0, posing_pitch_rad(box));
    float distance_m =
        ELBOW_ROOM * posing_distance_m(box, glms_quat_mul(glms_quat_conjugate(turn), looking),
                                       glm_rad(FOV_DEG), 1);
    vec3s forward = glms_quat_rotatev(looking, v3(0, 0, -1));
    View view = {glms_vec3_scale(forward, -distance_m), forward, V3_UP, glm_rad(FOV_DEG),
                 distance_m / 4};
    Pose pose = pose_combine(pose_of(V3_ZERO, turn), pose_at(glms_vec3_negate(bounds_centre(box))));
    Rect picture = {cell.x + MARGIN, cell.y + MARGIN, CELL - 2 * MARGIN, CELL - 2 * MARGIN};
    scene_set_detail(sheet->scene, POSING_FULL_DETAIL);
    scene_begin(sheet->scene, view, canvas_viewport(sheet->canvas, picture), &TILE);
    scene_add_animated(
        sheet->scene,
        &(Figure){pose, exhibit->kind, 1, kind_tint(kind, 0), 0, .layer = LAYER_THINGS},
        &exhibit->animator, sheet->plan->time_s);
}

static void add_label(const ContactSheet *sheet, int index, Rect cell, int triangles) {
    const Kind *kind = exhibit_kind(&sheet->gallery->exhibits.items[index]);
    vec2s at = {{cell.x + CELL / 2.0f, cell.y + CELL + 6}};
    TextStyle style = {17, INK, ALIGN_CENTRE, CELL - MARGIN};
    if (sheet->plan->numbers) {
        canvas_text(sheet->canvas, at, style, phrase("%d", index + 1).text);
        phrase_print("", phrase("%d %s", index + 1, kind->id));
        return;
    }
    canvas_text(sheet->canvas, at, style, phrase("%s", kind->name).text);
    style = (TextStyle){13, SOFT_INK, ALIGN_CENTRE, CELL - MARGIN};
    at.y += 19;
    canvas_text(sheet->canvas, at, style, phrase_size(bounds_size(kind->drawn)).text);
    at.y += 16;
    canvas_text(sheet->canvas, at, style,
                phrase("%s, %d triangles", phrase_volume(kind->volume_m3).text, triangles).text);
}

static bool bring_into_scene(ContactSheet *sheet, const Level *level, Error *error) {
    if (level == sheet->in_scene)
        return true;
    sheet->in_scene = level;
    if (sheet->scene)
        return scene_change_level(sheet->scene, level, error);
    sheet->scene = scene_create(level, error);
    return sheet->scene;
}

static bool draw_page(ContactSheet *sheet, int first, const RenderTarget *target, Error *error) {
    vec2s layout = layout_of(sheet, first);
    vec2s size = canvas_begin(sheet->canvas, target->width, target->height, layout);
    canvas_panel(sheet->canvas, (Rect){-1, -1, size.x + 2, size.y + 2}, 0, PAPER);
    canvas_flush(sheet->canvas);
    for (int i = 0; i < count_on_page(sheet, first); i++) {
        const Exhibit *exhibit = &sheet->gallery->exhibits.items[first + i];
        if (!bring_into_scene(sheet, exhibit->level, error))
            return false;
        int column = i % sheet->columns, row = i / sheet->columns;
        Rect cell = {(size.x - layout.x) / 2 + column * CELL,
                     (size.y - layout.y) / 2 + row * (CELL + LABEL_HEIGHT), CELL, CELL};
        draw_portrait(sheet, exhibit, cell);
        add_label(sheet, first + i, cell, scene_finish(sheet->scene));
    }
    canvas_flush(sheet->canvas);
    return true;
}

static int save_page(ContactSheet *sheet, int first, Error *error) {
    OptionSize size = size_of(sheet, first);
    RenderTarget target = {.smooth = true};
    target_begin(&target, size.width, size.height);
    bool drawn = draw_page(sheet, first, &target, error);
    target_finish(&target);
    target_destroy(&target);
    if (!drawn)
        return EXIT_CHECK_FAILED;
    Path path = page_path(sheet->plan, first);
    if (!snapshot_save(size.width, size.height, path.text, error))
        return EXIT_BAD_INPUT;
    if (sheet->gallery->exhibits.count > sheet->plan->per_page)
        printf("saved %s\n", path.text);
    return EXIT_SUCCESS;
}

static bool overwrites_nothing(const Gallery *gallery, const SheetPlan *plan, Error *error) {
    for (int first = 0; first < gallery->exhibits.count; first += plan->per_page) {
        LIST_EACH (level, gallery->levels) {
            if (!level_spares(*level, page_path(plan, first).text, error))
                return false;
        }
    }
    return true;
}

int sheet_save(const Gallery *gallery, const SheetPlan *plan, Error *error) {
    if (!overwrites_nothing(gallery, plan, error))
        return EXIT_BAD_INPUT;
    ContactSheet sheet = {.gallery = gallery, .plan = plan};
    int most = count_on_page(&sheet, 0);
    sheet.columns = most <= MOST_IN_ONE_ROW ? most : (int)ceilf(sqrtf(most * PAGE_ASPECT));
    OptionSize size = size_of(&sheet, 0);
    if (window_open(&sheet.window, "", size.width, size.height, true, error))
        sheet.canvas = canvas_create(error);
    int status = sheet.canvas ? EXIT_SUCCESS : EXIT_CHECK_FAILED;
    for (int first = 0; first < gallery->exhibits.count && status == EXIT_SUCCESS;
         first += plan->per_page)
        status = save_page(&sheet, first, error);
    canvas_destroy(sheet.canvas);
    scene_destroy(sheet.scene);
    window_close(&sheet.window);
    return status;
}
