// korokoro-level preview: pictures of levels and kinds, with no window.
#include "base/options.h"
#include "commands.h"
#include "render/world.h"
#include "sheet.h"
#include "window/snapshot.h"
#include "window/window.h"

#include <string.h>

typedef struct {
    const char *output, *from, *toward;
    OptionSize size;
    double heading_deg;
    bool sheet;
    LevelExtras extras;
} Request;

typedef struct {
    Level *level;
    Sim *sim; // NULL for a sheet of kinds
    Shot shot;
    Window window;
    Scene *scene;
    Canvas *canvas;
} Preview;

static vec3s parse_point(const Program *program, const char *text, vec3s fallback) {
    const char *rest = text;
    for (int axis = 0; text && axis < 3; axis++) {
        char *end;
        fallback.raw[axis] = strtof(rest, &end);
        if (end == rest || *end != (axis < 2 ? ',' : '\0') || !isfinite(fallback.raw[axis]))
            options_refuse(program, "a point is written X,Y,Z, not \"%s\"", text);
        rest = end + 1;
    }
    return fallback;
}

static Shot choose_shot(const Program *program, const Request *request, const Sim *sim) {
    Shot shot = shot_of_player(sim, 0, 1);
    if (!request->from && !request->toward)
        return shot;
    shot.view.eye = parse_point(program, request->from, shot.view.eye);
    vec3s toward = parse_point(program, request->toward, sim->balls[0].pose.position);
    if (glms_vec3_eqv_eps(toward, shot.view.eye))
        options_refuse(program, "--from and --toward must be different points");
    shot.view.forward = glms_vec3_normalize(glms_vec3_sub(toward, shot.view.eye));
    shot.view.up = fabsf(shot.view.forward.y) > 0.999f ? v3(0, 0, -1) : V3_UP;
    shot.see_through = false;
    return shot;
}

// A bare name is a shipped level's if there is one, and otherwise a shipped kind's.
static bool load(Preview *preview, const char *name, const Request *request, Error *error) {
    bool sheet = request->sheet;
    preview->level = sheet ? NULL : level_load_with(name, &request->extras, NULL, error);
    if (!preview->level) {
        Error as_kind;
        if (sheet || !strpbrk(name, "/."))
            preview->level = level_load_kinds(name, sheet ? error : &as_kind);
        return preview->level != NULL;
    }
    SimSettings settings = sim_settings(preview->level);
    preview->sim = sim_create(preview->level, &settings, error);
    return preview->sim != NULL;
}

// Returns the exit status.
static int draw(Preview *preview, const Request *request, Error *error) {
    OptionSize size = preview->sim ? request->size : sheet_size(preview->level);
    if (!window_open(&preview->window, "", size.width, size.height, true, error))
        return EXIT_CHECK_FAILED;
    preview->scene = scene_create(preview->level, error);
    preview->canvas = preview->scene ? canvas_create(error) : NULL;
    if (!preview->canvas)
        return EXIT_CHECK_FAILED;

    Target target = {.smooth = true};
    target_begin(&target, size.width, size.height);
    if (preview->sim) {
        World world = {0};
        scene_begin(preview->scene, preview->shot.view, (Viewport){0, 0, size.width, size.height},
                    &preview->level->sky);
        world_add(&world, preview->scene, preview->sim, &preview->shot);
        printf("%d triangles in view\n", scene_finish(preview->scene));
        world_destroy(&world);
    } else {
        sheet_draw(preview->level, preview->scene, preview->canvas, &target,
                   (float)request->heading_deg);
    }
    target_finish(&target, NULL);
    target_destroy(&target);
    return snapshot_save(size.width, size.height, request->output, error) ? EXIT_SUCCESS
                                                                          : EXIT_BAD_INPUT;
}

int preview_main(int argc, char **argv) {
    Request request = {.output = "preview.png", .size = {1280, 720}, .heading_deg = 30};
    const Option options[] = {
        {"output", "FILE.png", "where the picture goes (preview.png)", .text = &request.output,
         .letter = 'o'},
        {"size", "WxH", "of a level's picture (1280x720)", .size = &request.size, .min = 180,
         .max = 8192},
        {"from", "X,Y,Z", "where a level is seen from", .text = &request.from},
        {"toward", "X,Y,Z", "what that view looks at", .text = &request.toward},
        {"sheet", NULL, "show the kinds that the file defines", .flag = &request.sheet},
        {"heading", "DEGREES", "turn kinds by this much (30)", .number = &request.heading_deg,
         .min = -360, .max = 360},
        LEVEL_EXTRAS_OPTIONS(request.extras),
    };
    const Program program = {"korokoro-level preview",
                             "LEVEL|KIND [OPTIONS]",
                             "Draws a level, a shipped kind, or a sheet of a file's kinds.",
                             options,
                             COUNT_OF(options),
                             1,
                             1};
    options_parse(&program, argc, argv);

    Error error;
    Preview preview = {0};
    bool loaded = load(&preview, argv[1], &request, &error) &&
                  level_spares(preview.level, request.output, &error);
    if (preview.sim)
        preview.shot = choose_shot(&program, &request, preview.sim);
    int status = loaded ? draw(&preview, &request, &error) : EXIT_BAD_INPUT;
    canvas_destroy(preview.canvas);
    scene_destroy(preview.scene);
    window_close(&preview.window);
    sim_destroy(preview.sim);
    level_destroy(preview.level);
    return status == EXIT_SUCCESS ? status : error_report(&error, status);
}
