// The smallest remote: joins a game, rolls forward, and saves a picture once the round is on.
//   cc roll.c $(pkg-config --cflags --libs korokoro-client) -o roll
//   ./roll 192.168.1.20 47470 ROLL42 picture.png
#include <korokoro_client.h>

#include <stdio.h>
#include <stdlib.h>

static bool save(const KorokoroFrame *frame, const char *path) {
    printf("%dx%d\n", frame->width, frame->height); // a real remote draws frame->rgba
    FILE *file = fopen(path, "wb");
    bool saved = file && fwrite(frame->png, frame->png_size, 1, file) == 1;
    if ((file && fclose(file) != 0) || !saved) {
        perror(path);
        return false;
    }
    return true;
}

int main(int argc, char **argv) {
    if (argc != 5) {
        fprintf(stderr, "usage: roll HOST PORT CODE FILE.png\n");
        return 2;
    }
    KorokoroClient *client = korokoro_open(argv[1], (int)strtol(argv[2], NULL, 10), argv[3], NULL);
    korokoro_set_view(client, 640, 360, 30);
    korokoro_set_stick(client, (float[]){0, 1});

    bool rolling = false, done = false, saved = false;
    while (!done) {
        korokoro_send_input(client);
        const KorokoroEvent *event = korokoro_poll(client, 16);
        if (!event)
            continue;
        if (event->state_changed && *korokoro_state_text(client))
            fprintf(stderr, "%s\n", korokoro_state_text(client));
        if (event->state_changed)
            done = korokoro_state(client) == KOROKORO_STATE_FAILED;
        if (event->status)
            rolling = event->status->phase == KOROKORO_PHASE_PLAYING && event->status->move[1] > 0;
        if (event->frame && rolling) {
            saved = save(event->frame, argv[4]);
            done = true;
        }
    }
    korokoro_close(client);
    return saved ? 0 : 1;
}
