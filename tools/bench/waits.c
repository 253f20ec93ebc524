// What a player or an author waits for, other than frames.
#include "benchmarks.h"
#include "bot_view.h"
#include "gfx/window.h"
#include "planner/proof/proof.h"
#include "platform/clock.h"

static const double FRAME_MS = 1000.0 / 60;

static double ms_since(double began_s) {
    return 1000 * (clock_seconds() - began_s);
}

// Gives the time to load it, and to load and prove it; or to refuse it.
static bool time_meadow(int half_m, double *load_ms, double *proof_ms) {
    Path text = paths_format(
        "{\"rules\": {\"stick_ratio\": 0.1, \"goal_diameter\": 15}, \"ball\": {\"diameter\": 0.5},"
        " \"scenery\": [{\"box\": [1000, 1, 1000], \"at\": [0, -0.5, 0]}], \"scatter\": [{\"kind\":"
        " [\"pumpkin\", \"flowerpot\", \"football\", \"apple\"], \"count\": 1000000, \"circle\":"
        " {\"at\": [0, 0], \"radius\": %d}, \"keep_out\": [{\"area\": [[1, -500], [500, 500]]}]}]}",
        half_m);
    double began_s = clock_seconds();
    Error error;
    Level *level = level_parse("the benchmark's level", text.text, &error);
    SimSettings settings = level ? sim_settings(level) : (SimSettings){0};
    Sim *sim = level ? sim_create(level, &settings, &error) : NULL;
    *load_ms = ms_since(began_s);
    Proof proof = {0};
    if (sim)
        proof_run(&proof, sim);
    *proof_ms = ms_since(began_s);
    proof_destroy(&proof);
    sim_destroy(sim);
    level_destroy(level);
    return proof.winnable;
}

static bool time_authoring(Results *results, Error *error) {
    double load_ms, proof_ms, refusal_ms, unused_ms;
    if (!time_meadow(450, &load_ms, &proof_ms) || time_meadow(150, &refusal_ms, &unused_ms))
        return error_set(error, "the wide meadow should be winnable, and the narrow one refused");
    LIST_PUSH(*results, (Result){"waits.prove_a_million", "ms", proof_ms, load_ms,
                                 .against = "only loading it"});
    LIST_PUSH(*results, (Result){"waits.refuse_a_million", "ms", refusal_ms, load_ms,
                                 .against = "loading them with room"});
    return true;
}

// From the choice in the menu to the first picture.
static bool time_level_change(Results *results, BotView *view, const char *name, Error *error) {
    static BotPicture picture;
    double began_s = clock_seconds();
    RoundConfig config = {.level = level_load(name, error), .level_name = name};
    if (!config.level || !session_begin_round(&view->session, &config, error)) {
        level_destroy(config.level);
        return false;
    }
    if (!screens_change_level(view->screens, config.level, error))
        return false;
    bot_view_draw(view, 1, &picture);
    LIST_PUSH(*results, (Result){results_name("waits.change_to_%s", name), "ms", ms_since(began_s),
                                 FRAME_MS, .against = "a frame"});
    return true;
}

static void time_collection(Results *results, BotView *view) {
    static Lobby lobby;
    lobby_open(&lobby, NULL);
    double began_s = clock_seconds();
    collection_open(&lobby.collection, &lobby.save_file);
    free(screens_picture_of_kind(view->screens, lobby.collection.kinds, 0).bytes);
    LIST_PUSH(*results, (Result){"waits.open_the_collection", "ms", ms_since(began_s), FRAME_MS,
                                 .against = "a frame"});
    bot_view_close(view); // it draws from the collection's kinds
    lobby_close(&lobby);
}

bool waits_measure(Results *results, Error *error) {
    static BotView view;
    Window window;
    bool ok = window_open(&window, "", BOT_VIEW_WIDTH, BOT_VIEW_HEIGHT, true, error) &&
              bot_view_open(&view, "shrine", false, error);
    for (int i = 0; i < SHIPPED_TOUR_LENGTH && ok; i++)
        ok = time_level_change(results, &view, SHIPPED_LEVELS[i].key, error);
    if (ok)
        time_collection(results, &view);
    window_close(&window);
    return ok && time_authoring(results, error);
}
