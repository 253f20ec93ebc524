// korokoro-import: reads one model or picture for the other programs. The libraries that it uses
// can crash or hang on a bad file, and here that harms nothing.
#include "allowance.h"
#include "core/options.h"
#include "files.h"
#include "picture.h"
#include "platform/terminal.h"
#include "scene.h"
#include "upright.h"

static void send_picture(const char *path, int longest_side) {
    Image image;
    Error why;
    FileData file = files_read_first(path, NULL);
    if (!picture_decode(file, "it", &image, &why))
        reply_refuse("%s", why.text);
    picture_send(upright_photo(file, image), longest_side);
}

static void send_size(const char *path) {
    Image image;
    Error why;
    if (!picture_measure(files_read_first(path, NULL), "it", &image, &why))
        reply_refuse("%s", why.text);
    reply_number(IMPORT_REPLY_SIZE);
    reply_number(image.width);
    reply_number(image.height);
}

int main(int argc, char **argv) {
    const char *level_folder = NULL;
    int longest_side = 0;
    bool measures = false;
    const Option options[] = {
        {"level-folder", "DIR", "a further folder that the model may use", .text = &level_folder},
        {"picture", "SIDE", "read a picture, scaled down to this many pixels a side",
         .integer = &longest_side, .min = 1, .max = IMAGE_MAX_SIDE},
        {"measure", NULL, "read only a picture's size", .flag = &measures}};
    const Program program = {
        .name = "korokoro-import",
        .usage = "FILE [OPTIONS]",
        .summary = "Reads a model or a picture for Korokoro's other programs, which run it.\n"
                   "To see what is in a model: korokoro-level info MODEL",
        .options = options,
        .option_count = COUNT_OF(options),
        .min_arguments = 1,
        .max_arguments = 1};
    options_parse(&program, argc, argv);
    if (terminal_is_behind(stdout))
        options_refuse(&program, "its output is not for reading: use korokoro-level info");

    allowance_start();
    reply_start();
    if (measures)
        send_size(argv[1]);
    else if (longest_side)
        send_picture(argv[1], longest_side);
    else
        scene_send(argv[1], level_folder);
    reply_finish();
}
