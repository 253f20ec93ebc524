// korokoro-level view: a window that orbits a kind or flies through a level, and follows each save.
#include "commands.h"
#include "core/log.h"
#include "gfx/window.h"
#include "level/reload.h"
#include "platform/clock.h"
#include "round/config.h"
#include "subject.h"
#include "viewer.h"

static const int IDLE_MS = 100;
static const float LONGEST_FRAME_S = 0.1f;

typedef struct {
    WatchPlan plan;
    RoundOptions round;
    bool is_level;
    const char *kind;
    OptionList clips;
    OptionSize window;
    bool as_level;
} ViewOptions;

float viewer_aspect(const Viewer *viewer) {
    int width, height;
    SDL_GetWindowSize(viewer->window.handle, &width, &height);
    return (float)width / (float)SDL_max(height, 1);
}

void viewer_reset_lens(Viewer *viewer) {
    if (viewer->sim) {
        viewer->lens = lens_at_start(viewer->sim);
        return;
    }
    const Kind *kind = viewer_kind(viewer);
    viewer->lens =
        lens_around(bounds_posed(kind->drawn, pose_at(kind->centre)), viewer_aspect(viewer));
}

// It knows hulls by their addresses, which the next world may use again.
void viewer_forget_colliders(Viewer *viewer) {
    debug_destroy(viewer->debug);
    viewer->debug = debug_create();
    physics_destroy(viewer->kind_alone);
    viewer->kind_alone = NULL;
}

void viewer_show_kind(Viewer *viewer, int index) {
    viewer->kind = index;
    const Kind *kind = viewer_kind(viewer);
    viewer->deck = (Deck){.rig = kind->rig, .set = RIG_WHOLE_BODY};
    posing_choose_clips(kind, &(OptionList){0}, &viewer->deck.animator, &(Error){""});
    viewer_forget_colliders(viewer);
    Physics *physics = viewer->kind_alone = physics_create(kind->radius_m);
    if (!kind->solid)
        return;
    ShapeId shape = physics_shape_create_rolling(physics, kind->convexes, kind->convex_count);
    physics_body_create(physics, &(BodyDef){pose_at(kind->centre), shape, PHYSICS_FIXED, 0, 1});
    physics_tidy(physics);
}

// The view stays as it is, unless the kind has changed so much that it would be lost from it.
static void follow_kind(Viewer *viewer, const Kind *old) {
    Deck old_deck = viewer->deck;
    int found = subject_find_kind(viewer->level, old->id, &(Error){""});
    viewer_show_kind(viewer, SDL_max(found, 0));
    deck_resume(&viewer->deck, &old_deck);
    const Kind *kind = viewer_kind(viewer);
    if (fabsf(log2f(kind->radius_m / old->radius_m)) > 1 ||
        glms_vec3_distance(kind->centre, old->centre) > old->radius_m)
        viewer_reset_lens(viewer);
}

// Where scatter cannot be placed, the level goes the way of a broken save.
static Sim *place_props(Reload *reload, int seed) {
    SimSettings settings;
    RoundConfig config = {.level = reload->level};
    if (!reload->level ||
        !round_config_settings(&config, &(RoundOptions){.seed = seed}, &settings, &reload->fault))
        return NULL;
    Sim *sim = sim_create(reload->level, &settings, &reload->fault);
    if (!sim) {
        level_destroy(reload->level);
        reload->level = NULL;
    }
    return sim;
}

static bool follow_saves(Viewer *viewer, LevelWatch *watch, Error *error) {
    banner_note_loading(&viewer->banner, level_watch_is_loading(watch));
    Reload reload;
    if (!level_watch_take(watch, &reload))
        return true;
    Sim *sim = viewer->sim ? place_props(&reload, (int)viewer->sim->seed) : NULL;
    if (!reload.level) {
        banner_note_fault(&viewer->banner, &reload.fault);
        return true;
    }
    Level *old = viewer->level;
    sim_destroy(viewer->sim);
    viewer->level = reload.level;
    viewer->sim = sim;
    world_destroy(&viewer->world);
    if (viewer->sim)
        viewer_forget_colliders(viewer);
    else
        follow_kind(viewer, &old->kinds.items[viewer->kind]);
    bool drawable = scene_change_level(viewer->scene, viewer->level, error);
    level_destroy(old);
    banner_note_reload(&viewer->banner, viewer->level->path);
    return drawable;
}

static void save_picture(const Viewer *viewer) {
    Path path;
    int number = 0;
    do
        path = paths_format("view-%d.png", ++number);
    while (file_exists(path.text));
    Error error;
    if (snapshot_save(viewer->target.width, viewer->target.height, path.text, &error))
        printf("saved %s\n", path.text);
    else
        log_warning("%s", error.text);
    fflush(stdout);
}

void viewer_present(Viewer *viewer) {
    if (viewer->wants_picture)
        save_picture(viewer);
    viewer->wants_picture = false;
    window_present(&viewer->window);
}

static bool run(Viewer *viewer, LevelWatch *watch, Error *error) {
    viewer_reset_lens(viewer);
    for (double last_s = clock_seconds(); !viewer->quit;) {
        double now_s = clock_seconds(), elapsed_s = now_s - last_s;
        last_s = now_s;
        if (!follow_saves(viewer, watch, error))
            return false;
        bool plays = viewer->deck.rig && viewer->deck.rig->clip_count > 0 && !viewer->deck.paused;
        viewer->deck.now_s += plays ? elapsed_s : 0;
        bool flies = viewer_take_input(viewer, fminf((float)elapsed_s, LONGEST_FRAME_S));
        viewer_begin_picture(viewer);
        viewer_finish_picture(viewer);
        viewer_draw_panels(viewer);
        viewer_present(viewer);
        clock_sleep(fmax(now_s + 0.9 / window_refresh_hz(&viewer->window) - clock_seconds(), 0));
        if (!flies && !plays && SDL_WaitEventTimeout(NULL, IDLE_MS))
            last_s = clock_seconds();
    }
    return true;
}

static bool load(Viewer *viewer, const ViewOptions *request, LevelSources *sources, Error *error) {
    Reload first = reload_now(&request->plan, sources);
    viewer->sim = request->is_level ? place_props(&first, request->round.seed) : NULL;
    viewer->level = first.level;
    *error = first.fault;
    if (!viewer->level || viewer->sim)
        return viewer->level;
    int kind = request->kind ? subject_find_kind(viewer->level, request->kind, error) : 0;
    if (kind < 0)
        return false;
    viewer_show_kind(viewer, kind);
    return posing_choose_clips(viewer_kind(viewer), &request->clips, &viewer->deck.animator, error);
}

bool viewer_open_window(Viewer *viewer, const char *name, OptionSize size, bool is_headless,
                        Error *error) {
    SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    Path title = paths_format("%s - Korokoro", name);
    if (!window_open(&viewer->window, title.text, size.width, size.height, is_headless, error))
        return false;
    viewer->target.smooth = !target_is_software();
    viewer->scene = scene_create(viewer->level, error);
    viewer->canvas = viewer->scene ? canvas_create(error) : NULL;
    viewer->lines = viewer->canvas ? lines_create(error) : NULL;
    viewer->panels.canvas = viewer->canvas;
    return viewer->lines;
}

void viewer_close_window(Viewer *viewer) {
    panels_destroy(&viewer->panels);
    lines_destroy(viewer->lines);
    canvas_destroy(viewer->canvas);
    world_destroy(&viewer->world);
    scene_destroy(viewer->scene);
    target_destroy(&viewer->target);
    window_close(&viewer->window);
    debug_destroy(viewer->debug);
    physics_destroy(viewer->kind_alone);
}

static ViewOptions parse(int argc, char **argv) {
    ViewOptions request = {.round.seed = -1, .window = {1280, 720}};
    RoundOptions *round = &request.round;
    const Option options[] = {
        {"window", "WxH", "the window's size (1280x720)", .size = &request.window, .min = 180,
         .max = 8192},
        {"kind", "NAME", "orbit this kind of the file's", .text = &request.kind},
        {"clip", "[SET=]NAME", "begin with this clip; give it again for each set",
         .list = &request.clips},
        {"level", NULL, "take a glTF file as a level", .flag = &request.as_level},
        {"seed", "N", "decides where scattered props go (1)", .integer = &round->seed,
         .max = 2147483647},
        LEVEL_EXTRAS_OPTIONS(round->extras),
    };
    const Program program = {
        .name = "korokoro-level view",
        .usage = "LEVEL|KIND|MODEL [OPTIONS]",
        .summary = "Orbits a kind or a model, or flies through a level, and follows each "
                   "save.\nThe keys are listed in the window.",
        .options = options,
        .option_count = COUNT_OF(options),
        .min_arguments = 1,
        .max_arguments = 1};
    options_parse(&program, argc, argv);
    request.plan.name = argv[1];
    request.plan.extras = round->extras;
    bool for_level = request.as_level || round->extras.props_folder || round->extras.logo;
    bool for_kind = request.kind || request.clips.count > 0;
    if (for_level && for_kind)
        options_refuse(&program, "--kind and --clip are for a kind, not a level: leave them out");
    request.is_level = for_level || (!for_kind && subject_is_level(argv[1]));
    request.plan.load = request.is_level ? level_load_with : subject_load_kinds;
    return request;
}

int view_main(int argc, char **argv) {
    ViewOptions request = parse(argc, argv);
    Viewer viewer = {.debug = debug_create()};
    LevelSources sources = {0};
    Error error;
    int status = !load(&viewer, &request, &sources, &error) ? EXIT_BAD_INPUT
                 : viewer_open_window(&viewer, request.plan.name, request.window, false, &error)
                     ? EXIT_SUCCESS
                     : EXIT_CHECK_FAILED;
    LevelWatch *watch = status == EXIT_SUCCESS ? level_watch_start(&request.plan, &sources) : NULL;
    level_sources_destroy(&sources);
    if (status == EXIT_SUCCESS && !run(&viewer, watch, &error))
        status = EXIT_CHECK_FAILED;
    level_watch_stop(watch);
    viewer_close_window(&viewer);
    sim_destroy(viewer.sim);
    level_destroy(viewer.level);
    return status == EXIT_SUCCESS ? status : error_report(&error, status);
}
