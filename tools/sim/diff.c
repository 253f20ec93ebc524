// korokoro-sim diff A B: where two traces part.
#include "commands.h"
#include "core/memory.h"
#include "core/options.h"
#include "drift.h"

#include <errno.h>
#include <string.h>

int diff_main(int argc, char **argv) {
    double tolerance = 0;
    const Option options[] = {
        {"tolerance", "N", "ignore differences up to this (0)", .number = &tolerance, .max = 1e9}};
    const Program program = {.name = "korokoro-sim diff",
                             .usage = "A B [OPTIONS]",
                             .summary = "Names the first tick, body and field at which two traces "
                                        "part. Exits with 1 if they do.",
                             .options = options,
                             .option_count = COUNT_OF(options),
                             .min_arguments = 2,
                             .max_arguments = 2};
    options_parse(&program, argc, argv);

    Error error;
    Drift drift;
    const char *names[2] = {argv[1], argv[2]};
    FILE *traces[2] = {0};
    bool ok = true;
    for (int i = 0; i < 2 && ok; i++) {
        traces[i] = fopen(names[i], "rb");
        ok = traces[i] || error_set(&error, "%s: cannot open it (%s): check the path", names[i],
                                    strerror(errno));
    }
    ok = ok && drift_measure(traces, names, tolerance, &drift, &error);
    for (int i = 0; i < 2 && traces[i]; i++)
        fclose(traces[i]);
    if (!ok)
        return error_report(&error, EXIT_BAD_INPUT);
    if (!drift.first.tick) {
        printf("the same for all %d ticks\n", drift.ticks);
        return EXIT_SUCCESS;
    }
    char *text = drift_describe(&drift);
    fputs(text, stdout);
    free(text);
    return EXIT_CHECK_FAILED;
}
