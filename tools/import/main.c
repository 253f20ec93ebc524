// korokoro-import: reads one model or picture for the other programs. The libraries that it uses
// can crash or hang on a bad file, and here that harms nothing.
#include "3mf/package.h"
#include "allowance.h"
#include "assimp/imported.h"
#include "core/options.h"
#include "files.h"
#include "gltf/gltf.h"
#include "picture.h"
#include "platform/terminal.h"
#include "reply.h"
#include "unshown.h"
#include "upright.h"

static void send_picture(FileData file, int longest_side) {
    Image image;
    Error why;

    if (!picture_decode(file, "it", &image, &why))
        reply_refuse("%s", why.text);
    picture_send(upright_photo(file, image), longest_side);
}

static void send_size(FileData file) {
    Image image;
    Error why;
    if (!picture_measure(file, "it", &image, &why))
        reply_refuse("%s", why.text);
    reply_number(IMPORT_REPLY_SIZE);
    reply_number(image.width);
    reply_number(image.height);
}

static void send_model(const char *path, FileData data) {
    const ModelFormat *format = format_recognise(path, &data);
    if (format->family == FORMAT_GLTF)
        gltf_send(data);
    else if (format->family == FORMAT_3MF)
        package_send(data);
    else
        scene_send(path, format, data);
    unshown_warn();
}

int main(int argc, char **argv) {
    const char *level_folder = NULL;
    int longest_side = 0, model_side = MODEL_PICTURE_SIDE;
    bool measures = false;
    const Option options[] = {
        {"level-folder", "DIR", "a further folder that the model may use", .text = &level_folder},
        {"picture", "SIDE", "read a picture, scaled down to this many pixels a side",
         .integer = &longest_side, .min = 1, .max = IMAGE_MAX_SIDE},
        {"pictures", "SIDE", "scale a model's pictures down to this", .integer = &model_side,
         .min = 1, .max = MODEL_PICTURE_SIDE},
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
    FileData file = files_read_first(argv[1]);
    files_confine(measures || longest_side ? NULL : argv[1], level_folder);
    paint_limit_pictures(model_side);
    if (measures)
        send_size(file);
    else if (longest_side)
        send_picture(file, longest_side);
    else
        send_model(argv[1], file);
    reply_finish();
}
