// korokoro-level list: the shipped levels and missions, and those in the data folder.
#include "commands.h"

#include "core/json/writer.h"
#include "core/log.h"
#include "core/options.h"
#include "level/level.h"
#include "level/shipped.h"
#include "level/user_levels.h"

#include <stdlib.h>

// One that cannot be read is listed all the same, so that its maker can find it.
static void list_level(JsonWriter *writer, Path path) {
    Error error;
    Level *level = level_load(path.text, &error);
    const char *mission = level ? mission_name(level->mission.type) : NULL;
    if (!level)
        log_warning("%s", error.text);
    if (writer) {
        writer_begin_object(writer, NULL);
        writer_text(writer, "name", paths_stem(path.text).text);
        writer_text(writer, "path", path.text);
        writer_text(writer, "mission", mission);
        writer_end_object(writer);
    } else {
        printf("%-20s %-8s %s\n", paths_stem(path.text).text, mission ? mission : "-", path.text);
    }
    level_destroy(level);
}

static void list_folder(JsonWriter *writer, Path folder) {
    FolderListing files;
    disk_list(folder.text, &files);
    for (int i = 0; i < files.count; i++)
        list_level(writer, paths_join(folder.text, files.names[i]));
    disk_list_free(&files);
}

int list_main(int argc, char **argv) {
    bool as_json = false;
    Path usual_folder = paths_user_data();
    const char *data_folder = usual_folder.text;
    const Option options[] = {
        {"json", NULL, "print the list as JSON", .flag = &as_json},
        {"data-dir", "DIR", "the game's data folder", .text = &data_folder, .path = OPTION_PATH},
    };
    const Program program = {
        .name = "korokoro-level list",
        .usage = "[OPTIONS]",
        .summary =
            "Lists the shipped levels and missions, and your own in the data folder's levels/.",
        .options = options,
        .option_count = COUNT_OF(options)};
    options_parse(&program, argc, argv);

    JsonWriter *writer = as_json ? &(JsonWriter){.file = stdout} : NULL;
    if (writer)
        writer_begin_list(writer, NULL);
    list_folder(writer, paths_shared("assets/levels"));
    for (int i = 0; i < SHIPPED_MISSION_COUNT; i++)
        list_level(writer, shipped_mission_path(i));
    UserLevels own = {0};
    user_levels_refresh(&own, data_folder);
    LIST_EACH (number, own.listed)
        list_level(writer, paths_format("%s", own.levels.items[*number].path));
    user_levels_destroy(&own);
    if (writer)
        writer_end_list(writer);
    return EXIT_SUCCESS;
}
