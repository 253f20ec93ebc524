// The relay for tests in Node: `fault_relay TARGET_PORT` prints its own port, then obeys a word a
// line from standard input, and answers each with its counts as JSON.
#include "core/json/writer.h"
#include "core/memory.h"
#include "relay/relay.h"

#include <string.h>

static const struct {
    const char *word;
    RelayFaults faults;
} WEATHERS[] = {
    {"perfect\n", {.loss = 0}},
    {"lossy\n", {.loss = 0.1, .delay_s = 0.005, .jitter_s = 0.03, .doubling = 0.1}},
    {"no-udp\n", {.udp_silent = true}},
    {"no-tcp\n", {.tcp_silent = true}},
    {"silence\n", {.udp_silent = true, .tcp_silent = true}},
};

static bool obey(Relay *relay, const char *word) {
    for (int i = 0; i < COUNT_OF(WEATHERS); i++) {
        if (strcmp(word, WEATHERS[i].word) == 0) {
            relay_set_faults(relay, WEATHERS[i].faults);
            return true;
        }
    }
    bool cuts = strcmp(word, "cut\n") == 0;
    if (cuts)
        relay_cut_tcp(relay, 100);
    return cuts || strcmp(word, "count\n") == 0;
}

static void print_counts(RelayCounts counts) {
    JsonWriter writer = {.file = stdout};
    writer_begin_object(&writer, NULL);
    writer_integer(&writer, "lost", (int64_t)counts.datagrams_lost);
    writer_integer(&writer, "doubled", (int64_t)counts.datagrams_doubled);
    writer_integer(&writer, "reordered", (int64_t)counts.datagrams_reordered);
    writer_integer(&writer, "cut", (int64_t)counts.connections_cut);
    writer_end_object(&writer);
}

int main(int argc, char **argv) {
    Error error;
    int port = argc == 2 ? (int)strtol(argv[1], NULL, 10) : 0;
    Relay *relay =
        port ? relay_start(&(RelayConfig){.target_port = port, .seed = 4}, &error) : NULL;
    if (!port)
        error_set(&error, "usage: fault_relay TARGET_PORT");
    if (!relay)
        return error_report(&error, EXIT_BAD_INPUT);
    printf("%d\n", relay_port(relay));
    for (char word[32];
         fflush(stdout) == 0 && fgets(word, sizeof word, stdin) && obey(relay, word);)
        print_counts(relay_counts(relay));
    relay_stop(relay);
    return EXIT_SUCCESS;
}
