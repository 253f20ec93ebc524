// One PNG from the game's HTTP port, fetched a little at a time so that nothing waits for it.
#pragma once

#include "protocol/enet_peer.h"

typedef enum { DOWNLOAD_IDLE, DOWNLOAD_CONNECTING, DOWNLOAD_READING, DOWNLOAD_ENDED } DownloadStep;

// Starts zeroed, and keeps its memory for the next.
typedef struct {
    DownloadStep step;
    ENetSocket socket;
    char request[128];
    double heard_s;
    WireBytes answer;
} Download;

// It replaces one that is under way.
void download_start(Download *download, ENetAddress address, const char *path, double now_s);
void download_destroy(Download *download);

// Returns true once, when it has ended. `body` is then empty unless the answer was 200.
bool download_continue(Download *download, double now_s, WireReader *body);
