// korokoro-sim: the simulation alone, as fast as it goes.
#include "commands.h"
#include "core/options.h"
#include "round/settings.h"

#include <stdio.h>
#include <string.h>

static int list_settings(int argc, char **argv) {
    const Program program = {
        .name = "korokoro-sim settings", .usage = "", .summary = "Lists what --set can change."};
    options_parse(&program, argc, argv);
    SimSettings usual = {.tuning = tuning_default()};
    for (int i = 0; i < settings_count(); i++) {
        const Setting *setting = settings_at(i);
        char value[32] = "level's";
        if (setting->type != SETTING_RULE && setting->type != SETTING_SWITCH)
            snprintf(value, sizeof value, "%g", settings_get(&usual, setting));
        printf("%-20s %-8s %s\n", setting->name, value, setting->meaning);
    }
    return EXIT_SUCCESS;
}

int main(int argc, char **argv) {
    static const struct {
        const char *name;
        int (*run)(int argc, char **argv);
    } COMMANDS[] = {{"test", test_main}, {"sweep", sweep_main}, {"diff", diff_main},
                    {"plot", plot_main}, {"train", train_main}, {"settings", list_settings}};
    for (int i = 0; i < COUNT_OF(COMMANDS) && argc > 1; i++) {
        if (strcmp(argv[1], COMMANDS[i].name) == 0)
            return COMMANDS[i].run(argc - 1, argv + 1);
    }
    return run_main(argc, argv);
}
