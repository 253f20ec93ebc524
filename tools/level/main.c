// korokoro-level: tools for making levels.
#include "commands.h"
#include "core/memory.h"
#include "core/options.h"
#include "core/suggest.h"
#include "runs.h"

#include <string.h>

static const struct {
    const char *name;
    int (*run)(int argc, char **argv);
} COMMANDS[] = {{"check", check_main}, {"tune", tune_main},       {"info", info_main},
                {"list", list_main},   {"preview", preview_main}, {"view", view_main},
                {"edit", edit_main},   {"export", export_main},   {"install", install_main}};

// Options may come before the command, too.
static int run_command(int command, int place, int argc, char **argv) {
    memmove(argv + place, argv + place + 1, (size_t)(argc - place) * sizeof *argv);
    return COMMANDS[command].run(argc - 1, argv);
}

int main(int argc, char **argv) {
    if (runs_work_for_parent())
        return EXIT_SUCCESS;
    for (int place = 1; place < argc && (place == 1 || argv[1][0] == '-'); place++) {
        for (int command = 0; command < COUNT_OF(COMMANDS); command++) {
            if (strcmp(argv[place], COMMANDS[command].name) == 0)
                return run_command(command, place, argc, argv);
        }
    }
    const Program program = {
        .name = "korokoro-level",
        .usage = "COMMAND LEVEL [OPTIONS]",
        .summary =
            "Tools for making levels. Each command has its own --help:\n"
            "  korokoro-level edit [LEVEL]         make or change a level in a window\n"
            "  korokoro-level export LEVEL         make one zip of it, to share\n"
            "  korokoro-level install FILE.zip     put such a zip in the game's menu\n"
            "  korokoro-level check LEVEL          prove that it can be won, and find faults\n"
            "  korokoro-level tune LEVEL           find the growth for a given time\n"
            "  korokoro-level list                 list the levels and missions\n"
            "  korokoro-level info MODEL           say what is in a model file\n"
            "  korokoro-level preview NAME...      draw a level, kinds or models\n"
            "  korokoro-level view NAME            look round one in a window",
        .min_arguments = 1,
        .max_arguments = 1};
    options_parse(&program, argc > 2 ? 2 : argc, argv);
    Suggestion suggestion = {.typed = argv[1]};
    for (int command = 0; command < COUNT_OF(COMMANDS); command++)
        suggest_consider(&suggestion, COMMANDS[command].name);
    options_refuse(&program, "no command \"%s\"%s", argv[1], suggest_phrase(&suggestion, ""));
}
