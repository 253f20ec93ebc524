#include "photo.h"

#include "core/file.h"
#include "paint.h"
#include "protocol/picture.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { SIDE = 800, BALL_RADIUS = 270, LUMPS = 70, MOST_SCORE_DIGITS = 10, LOGO_LIMIT_MIB = 4 };

const char *const PHOTO_ROUTES[] = {"/photo", "/board", NULL};

static const char BOARD[] = "<!doctype html><title>Board</title><p>The mock keeps no scores.\n";
static const uint32_t LUMP_COLORS[] = {0xff7a66, 0xffd23f, 0x8ccaff, 0xfffdf6, 0xb58cff, 0xc9a26b};

// The lumps wind outward as a sunflower's seeds do, turned and coloured by the score.
static void draw_ball(ServerPicture canvas, uint32_t score) {
    static const double GOLDEN_ANGLE = 2.39996;
    paint_box(canvas, 0, 0, SIDE, SIDE, 0xf7dfae);
    paint_disc(canvas, SIDE / 2, SIDE / 2, BALL_RADIUS, 0x63d84e);
    for (int i = 0; i < LUMPS; i++) {
        double angle = i * GOLDEN_ANGLE + score, reach = BALL_RADIUS * sqrt((i + 0.5) / LUMPS);
        paint_disc(canvas, SIDE / 2 + (int)(reach * cos(angle)),
                   SIDE / 2 + (int)(reach * sin(angle)), 14 + i * 7 % 20,
                   LUMP_COLORS[(score + (uint32_t)i) % COUNT_OF(LUMP_COLORS)]);
    }
}

static void answer_photo(Server *server, const RouteRequest *request, uint32_t score) {
    ServerPicture canvas = {memory_zeroed((size_t)SIDE * SIDE, 4), SIDE, SIDE};
    draw_ball(canvas, score);
    Picture picture = {0};
    picture_resize(&picture, SIDE, SIDE);
    for (int y = 0; y < SIDE; y++) {
        for (size_t x = 0; x < SIDE; x++)
            memcpy(picture_row(&picture, y) + 3 * x, canvas.pixels + 4 * ((size_t)y * SIDE + x), 3);
    }
    PictureEncoder encoder = {0};
    bool encoded = picture_encode(&encoder, &picture);
    server_answer(server, request,
                  &(RouteAnswer){.status = encoded ? 200 : 500,
                                 .type = "image/png",
                                 .body = encoder.png.items,
                                 .size = encoded ? (size_t)encoder.png.count : 0});
    picture_encoder_destroy(&encoder);
    picture_destroy(&picture);
    free(canvas.pixels);
}

// Zero for any other path.
static uint32_t score_of(const char *path) {
    static const char PREFIX[] = "/photo/";
    if (strncmp(path, PREFIX, strlen(PREFIX)) != 0)
        return 0;
    const char *digits = path + strlen(PREFIX);
    size_t count = strspn(digits, "0123456789");
    return count <= MOST_SCORE_DIGITS && !strcmp(digits + count, ".png")
               ? (uint32_t)strtoul(digits, NULL, 10)
               : 0;
}

void photo_serve(Server *server) {
    for (RouteRequest request; server_take_request(server, &request);) {
        uint32_t score = score_of(request.path);
        if (score)
            answer_photo(server, &request, score);
        else if (!strcmp(request.path, "/board"))
            server_answer(
                server, &request,
                &(RouteAnswer){
                    .status = 200, .type = "text/html", .body = BOARD, .size = strlen(BOARD)});
        else
            server_answer(server, &request,
                          &(RouteAnswer){.status = 404, .type = "text/plain", .body = ""});
    }
}

bool photo_read_logo(const char *path, WireBytes *png, Error *error) {
    FileData file;
    if (!file_read(path, LOGO_LIMIT_MIB, &file, error))
        return false;
    Picture picture = {0};
    bool readable = picture_decode(&picture, (const uint8_t *)file.bytes, file.size);
    if (readable)
        wire_append(png, file.bytes, file.size);
    picture_destroy(&picture);
    free(file.bytes);
    return readable || error_set(error, "%s: save it as a PNG of at most %d pixels a side", path,
                                 WIRE_MAX_PICTURE_SIDE);
}
