// korokoro-sim test PATH...: scenario files, and folders of them.
#include "commands.h"
#include "platform/paths.h"
#include "suite.h"

#include "core/file.h"
#include "platform/disk.h"
#include "platform/libc.h"
#include <limits.h>
#include <string.h>

enum { DEEPEST_FOLDER = 32 };

// A scenario is named after its own folder and its file, however it was reached, so that a baseline
// saved from a whole tree also serves one file of it.
static void add_file(Suite *suite, const char *path) {
    Path folder;
    const char *slash =
        paths_resolve(paths_beside(path, ".").text, &folder) ? strrchr(folder.text, '/') : NULL;
    Path name = paths_format("%s%s%s", slash ? slash + 1 : "", slash && slash[1] ? "/" : "",
                             paths_stem(path).text);
    suite_add(suite, name.text, path, NULL);
}

static void add_folder(Suite *suite, const char *folder, int depth) {
    FolderListing files = {0};
    if (depth < DEEPEST_FOLDER)
        disk_list(folder, &files);
    for (int i = 0; i < files.count; i++) {
        const char *name = files.names[i];
        Path path = paths_join(folder, name);
        if (file_is_folder(path.text) && strcmp(name, SUITE_DEFAULT_OUT) != 0)
            add_folder(suite, path.text, depth + 1);
        else if (paths_has_extension(name, ".json") && !paths_has_extension(name, ".level.json"))
            add_file(suite, path.text);
    }
    disk_list_free(&files);
}

int test_main(int argc, char **argv) {
    SuiteOptions chosen = {.out = SUITE_DEFAULT_OUT, .seed = -1};
    const Option options[] = {
        {"filter", "TEXT", "only names that hold this, or match it as a glob",
         .text = &chosen.filter},
        {"list", NULL, "print their names, and run none", .flag = &chosen.lists},
        {"seed", "N", "in place of each scenario's own", .integer = &chosen.seed, .max = INT_MAX},
        VARY_OPTION(chosen.vary),
        {"trace", "PATH", "write traces: to a file, such as out.csv, or into a folder",
         .text = &chosen.trace},
        {"watch", NULL, "leave a replay and a plot of those that pass too",
         .flag = &chosen.watches},
        {"save-baseline", "DIR", "keep each scenario's trace", .text = &chosen.save_baseline},
        {"baseline", "DIR", "list how each has drifted from those", .text = &chosen.baseline},
        {"tolerance", "N", "with --baseline: ignore differences up to this (0)",
         .number = &chosen.tolerance, .max = 1e9},
        SUITE_OPTIONS(chosen),
    };
    const Program program = {.name = "korokoro-sim test",
                             .usage = "PATH... [OPTIONS]",
                             .summary = "Runs scenario files, and folders of them.",
                             .options = options,
                             .option_count = COUNT_OF(options),
                             .min_arguments = 1,
                             .max_arguments = INT_MAX};
    int count = options_parse(&program, argc, argv);
    if (chosen.baseline && chosen.save_baseline)
        options_refuse(&program, "give --baseline or --save-baseline, not both");
    if (chosen.baseline && !file_is_folder(chosen.baseline))
        options_refuse(&program, "%s is not a folder: make it with --save-baseline",
                       chosen.baseline);
    if (chosen.tolerance > 0 && !chosen.baseline)
        options_refuse(&program, "--tolerance is for drift: give --baseline too");
    Suite suite = suite_begin(&chosen, &program);
    for (int i = 1; i <= count; i++) {
        if (file_is_folder(argv[i]))
            add_folder(&suite, argv[i], 0);
        else
            add_file(&suite, argv[i]);
    }
    return suite_finish(&suite);
}
