// korokoro-sim test PATH...: scenario files, and folders of them.
#include "commands.h"
#include "core/paths.h"
#include "suite.h"

#include <dirent.h>
#include <limits.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

enum { DEEPEST_FOLDER = 32 };

static bool is_folder(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

static bool ends_with(const char *text, const char *ending) {
    size_t length = strlen(text), tail = strlen(ending);
    return length >= tail && strcasecmp(text + length - tail, ending) == 0;
}

// A scenario is named after its own folder and its file, however it was reached, so that a baseline
// saved from a whole tree also serves one file of it.
static void run_file(Suite *suite, const char *path) {
    Path folder;
    const char *slash =
        realpath(paths_beside(path, ".").text, folder.text) ? strrchr(folder.text, '/') : NULL;
    Path name = paths_format("%s%s%s", slash ? slash + 1 : "", slash && slash[1] ? "/" : "",
                             paths_stem(path).text);
    suite_run(suite, name.text, path, NULL);
}

static void run_folder(Suite *suite, const char *folder, int depth) {
    struct dirent **entries = NULL;
    int count = depth < DEEPEST_FOLDER ? scandir(folder, &entries, NULL, alphasort) : 0;
    for (int i = 0; i < count; i++) {
        const char *name = entries[i]->d_name;
        Path path = paths_format("%s%s%s", folder, ends_with(folder, "/") ? "" : "/", name);
        if (name[0] != '.' && is_folder(path.text) && strcmp(name, SUITE_DEFAULT_OUT) != 0)
            run_folder(suite, path.text, depth + 1);
        else if (name[0] != '.' && ends_with(name, ".json") && !ends_with(name, ".level.json"))
            run_file(suite, path.text);
        free(entries[i]);
    }
    free(entries);
}

int test_main(int argc, char **argv) {
    Suite suite = {.out = SUITE_DEFAULT_OUT};
    const Option options[] = {
        {"filter", "TEXT", "only names that hold this, or match it as a glob",
         .text = &suite.filter},
        {"save-baseline", "DIR", "keep each scenario's trace", .text = &suite.save_baseline},
        {"baseline", "DIR", "list how each has drifted from those", .text = &suite.baseline},
        SUITE_OPTIONS(suite),
    };
    const Program program = {"korokoro-sim test",
                             "PATH... [OPTIONS]",
                             "Runs scenario files, and folders of them.",
                             options,
                             COUNT_OF(options),
                             1,
                             INT_MAX};
    int count = options_parse(&program, argc, argv);
    if (suite.baseline && suite.save_baseline)
        options_refuse(&program, "give --baseline or --save-baseline, not both");
    if (suite.baseline && !is_folder(suite.baseline))
        options_refuse(&program, "%s is not a folder: make it with --save-baseline",
                       suite.baseline);
    suite_check_settings(&suite, &program);
    for (int i = 1; i <= count; i++) {
        if (is_folder(argv[i]))
            run_folder(&suite, argv[i], 0);
        else
            run_file(&suite, argv[i]);
    }
    return suite_finish(&suite);
}
