// korokoro-sim plot TRACE... -o FILE.svg: a panel for each measure, and a line for each trace.
#include "commands.h"
#include "core/file.h"
#include "core/options.h"
#include "graph.h"
#include "platform/libc.h"
#include "platform/paths.h"
#include "trace_table.h"

#include <ctype.h>

enum { MOST_MEASURES = 32, MOST_TRACES = 200 };

typedef LIST(const char *) MeasureNames; // the first is the one across

static MeasureNames split_measures(const char *across, const OptionList *given, Arena *arena) {
    MeasureNames names = {0};
    LIST_PUSH(names, across);
    for (int i = 0; i == 0 || i < given->count; i++) {
        char *rest = arena_text(arena, given->count ? given->items[i] : "speed,ball.y,diameter");
        for (char *name; (name = strsep(&rest, ", "));) {
            if (*name)
                LIST_PUSH(names, name);
        }
    }
    return names;
}

// Its file's name, less the words that all of them begin with; or its path, where another has that
// name too.
static const char *label_of(char **paths, int count, int index, Arena *arena) {
    Path stem = paths_stem(paths[index]);
    size_t shared = count > 1 ? strlen(stem.text) : 0;
    for (int other = 0; other < count; other++) {
        Path its = paths_stem(paths[other]);
        if (other != index && strcmp(its.text, stem.text) == 0)
            return paths[index];
        while (strncmp(its.text, stem.text, shared) != 0)
            shared--;
    }
    while (shared > 0 &&
           !(strchr(",-", stem.text[shared - 1]) && isalpha((unsigned char)stem.text[shared])))
        shared--;
    return arena_text(arena, stem.text + shared);
}

static bool add_trace(Graph *graph, const char *path, const char *label, const MeasureNames *names,
                      Error *error) {
    TraceValues values = {0};
    bool ok = trace_table_read(path, names->items, names->count, &values, error);
    for (int measure = 1; ok && measure < names->count; measure++) {
        GraphLine line = {.name = label};
        for (int row = 0; row < values.count; row += names->count)
            LIST_PUSH(line.points, (GraphPoint){values.items[row], values.items[row + measure]});
        LIST_PUSH(graph->panels.items[measure - 1].lines, line);
    }
    LIST_FREE(values);
    return ok;
}

int plot_main(int argc, char **argv) {
    const char *output = NULL, *across = "t";
    OptionList measures = {0};
    Graph graph = {0};
    const Option options[] = {
        {"output", "FILE", "the picture, as SVG", .text = &output, .letter = 'o'},
        {"measure", "A,B", "what to draw, such as velocity.z or prop[3].y (speed,ball.y,diameter)",
         .list = &measures, .letter = 'm'},
        {"across", "MEASURE", "the horizontal axis (t)", .text = &across},
        {"title", "TEXT", "a line above it", .text = &graph.title},
    };
    const Program program = {.name = "korokoro-sim plot",
                             .usage = "TRACE... -o FILE.svg [OPTIONS]",
                             .summary = "Draws measures of one or more traces, JSON or CSV.",
                             .options = options,
                             .option_count = COUNT_OF(options),
                             .min_arguments = 1,
                             .max_arguments = MOST_TRACES};
    int count = options_parse(&program, argc, argv);
    if (!output || !paths_has_extension(output, ".svg"))
        options_refuse(&program, "name the picture with -o FILE.svg");

    Arena arena = {0};
    Error error;
    MeasureNames names = split_measures(across, &measures, &arena);
    bool ok = (names.count > 1 && names.count <= 1 + MOST_MEASURES) ||
              error_set(&error, "--measure takes 1 to %d names", MOST_MEASURES);
    graph.across = strcmp(across, "t") == 0 ? "seconds" : across;
    for (int i = 1; i < names.count; i++)
        LIST_PUSH(graph.panels, (GraphPanel){.title = names.items[i]});
    for (int i = 0; i < count && ok; i++)
        ok = file_spares(output, argv[1 + i], &error) &&
             add_trace(&graph, argv[1 + i], label_of(argv + 1, count, i, &arena), &names, &error);
    ok = ok && graph_save(&graph, output, &error);
    graph_destroy(&graph);
    LIST_FREE(names);
    arena_destroy(&arena);
    return ok ? EXIT_SUCCESS : error_report(&error, EXIT_BAD_INPUT);
}
