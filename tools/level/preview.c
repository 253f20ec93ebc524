// korokoro-level preview: pictures of levels, kinds and models, with no window.
#include "commands.h"
#include "core/file.h"
#include "core/options.h"
#include "gfx/target.h"
#include "gfx/window.h"
#include "posing.h"
#include "sheet.h"
#include "subject.h"
#include "view/world/world.h"

#include <limits.h>
#include <stdio.h>

static const OptionSize LEVEL_SIZE = {1280, 720};

typedef struct {
    SheetPlan picture;
    const char *from, *toward, *kind;
    OptionList clips;
    bool as_level, as_sheet, shipped;
    LevelExtras extras;
} PreviewOptions;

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

static Shot choose_shot(const Program *program, const PreviewOptions *request, const Sim *sim) {
    Shot shot = shot_of_player(sim, 0, 1);
    bool is_own = !request->from && !request->toward;
    if (is_own && !sim->level->picture.is_set)
        return shot;
    shot.view.eye =
        is_own ? sim->level->picture.from : parse_point(program, request->from, shot.view.eye);
    vec3s toward = is_own ? sim->level->picture.toward
                          : parse_point(program, request->toward, sim->balls[0].pose.position);
    if (glms_vec3_eqv_eps(toward, shot.view.eye))
        options_refuse(program, "--from and --toward must be different points");
    shot.view.forward = glms_vec3_normalize(glms_vec3_sub(toward, shot.view.eye));
    shot.view.up = fabsf(shot.view.forward.y) > 0.999f ? v3(0, 0, -1) : V3_UP;
    shot.see_through = false;
    return shot;
}

// These three return the exit status.
static int draw_level(const Sim *sim, const Shot *shot, const SheetPlan *picture, Error *error) {
    OptionSize size = picture->size.width ? picture->size : LEVEL_SIZE;
    Window window;
    Scene *scene = window_open(&window, "", size.width, size.height, true, error)
                       ? scene_create(sim->level, error)
                       : NULL;
    int status = EXIT_CHECK_FAILED;
    if (scene) {
        RenderTarget target = {.smooth = true};
        World world = {0};
        target_begin(&target, size.width, size.height);
        scene_begin(scene, shot->view, (Viewport){0, 0, size.width, size.height}, &sim->level->sky);
        world_add(&world, scene, sim, shot);
        printf("%d triangles in view\n", scene_finish(scene));
        world_destroy(&world);
        target_finish(&target);
        target_destroy(&target);
        bool saved = snapshot_save(size.width, size.height, picture->output, error);
        status = saved ? EXIT_SUCCESS : EXIT_BAD_INPUT;
    }
    scene_destroy(scene);
    window_close(&window);
    return status;
}

static int preview_level(const Program *program, const PreviewOptions *request, const char *name) {
    Error error;
    Level *level = level_load_with(name, &request->extras, NULL, &error);
    Sim *sim = NULL;
    if (level && level_spares(level, request->picture.output, &error)) {
        SimSettings settings = sim_settings(level);
        sim = sim_create(level, &settings, &error);
    }
    int status = EXIT_BAD_INPUT;
    if (sim) {
        Shot shot = choose_shot(program, request, sim);
        status = draw_level(sim, &shot, &request->picture, &error);
    }
    sim_destroy(sim);
    level_destroy(level);
    return status == EXIT_SUCCESS ? status : error_report(&error, status);
}

// Among many, those that lack the clips are shown at rest.
static bool choose_clips(Gallery *gallery, const OptionList *clips, Error *error) {
    bool any = false;
    LIST_EACH (exhibit, gallery->exhibits)
        any |= posing_choose_clips(exhibit_kind(exhibit), clips, &exhibit->animator, error);
    return any;
}

static int preview_kinds(const PreviewOptions *request, char **names, int count) {
    Gallery gallery = {.only_kind = request->kind};
    for (int i = 0; i < count; i++)
        gallery_add(&gallery, names[i]);
    if (request->shipped)
        gallery_add_shipped(&gallery);
    Error error;
    int status = EXIT_BAD_INPUT;
    if (gallery.exhibits.count > 0) {
        if (choose_clips(&gallery, &request->clips, &error))
            status = sheet_save(&gallery, &request->picture, &error);
        if (status != EXIT_SUCCESS)
            error_report(&error, status);
        else if (gallery.fault_count > 0)
            status = EXIT_BAD_INPUT;
    }
    gallery_destroy(&gallery);
    return status;
}

static bool wants_level(const Program *program, const PreviewOptions *request, char **names,
                        int count) {
    bool for_level = request->as_level || request->from || request->toward ||
                     request->extras.props_folder || request->extras.logo;
    bool for_kinds = count != 1 || request->as_sheet || request->shipped || request->kind ||
                     request->clips.count > 0 || request->picture.numbers;
    if (count == 0 && !request->shipped)
        options_refuse(program, "name a level, a kind or a model");
    if (for_level && for_kinds)
        options_refuse(program, "--level, --from, --toward, --props and --logo are for one level, "
                                "not for kinds: leave them out");
    return for_level || (!for_kinds && !file_is_folder(names[0]) && subject_is_level(names[0]));
}

int preview_main(int argc, char **argv) {
    PreviewOptions request = {
        .picture = {.output = "preview.png", .per_page = 48, .heading_deg = 30}};
    SheetPlan *picture = &request.picture;
    const Option options[] = {
        {"output", "FILE.png", "where the picture goes (preview.png)", .text = &picture->output,
         .letter = 'o'},
        {"size", "WxH", "of the picture (1280x720 for a level)", .size = &picture->size, .min = 180,
         .max = 8192},
        {"level", NULL, "take a glTF file as a level", .flag = &request.as_level},
        {"from", "X,Y,Z", "where a level is seen from", .text = &request.from},
        {"toward", "X,Y,Z", "what that view looks at", .text = &request.toward},
        LEVEL_EXTRAS_OPTIONS(request.extras),
        {"sheet", NULL, "show the kinds that a level defines", .flag = &request.as_sheet},
        {"kind", "NAME", "show only this one of them", .text = &request.kind},
        {"shipped", NULL, "show every shipped kind", .flag = &request.shipped},
        {"heading", "DEGREES", "turn kinds by this much (30)", .number = &picture->heading_deg,
         .min = -360, .max = 360},
        {"clip", "[SET=]NAME", "play this clip; give it again for each set",
         .list = &request.clips},
        {"time", "SECONDS", "how far into its clips a model is (0)", .number = &picture->time_s,
         .max = 1e6},
        {"numbers", NULL, "number the kinds in place of labels, and print the key",
         .flag = &picture->numbers},
        {"per-page", "N", "kinds on a page (48); the second page is FILE-2.png",
         .integer = &picture->per_page, .min = 1, .max = 400},
    };
    const Program program = {
        .name = "korokoro-level preview",
        .usage = "LEVEL|KIND|MODEL|FOLDER... [OPTIONS]",
        .summary = "Draws a level, a kind or a model. Several, a folder of models or a "
                   "file of kinds\nmake a contact sheet.",
        .options = options,
        .option_count = COUNT_OF(options),
        .min_arguments = 0,
        .max_arguments = INT_MAX};
    int count = options_parse(&program, argc, argv);
    return wants_level(&program, &request, argv + 1, count)
               ? preview_level(&program, &request, argv[1])
               : preview_kinds(&request, argv + 1, count);
}
