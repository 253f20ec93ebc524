// Room kept back for a full disk: a file with nothing in it, which shrinks just before a write that
// would not fit otherwise.
#include "core/log.h"
#include "platform/disk.h"
#include "stand/scores/internal.h"

enum { BLOCK_BYTES = 4096, LEFT_TO_OTHERS_BYTES = 512 << 10 };

static Path reserve_path(const Store *store) {
    return paths_format("%s/scores.reserve", store->folder.text);
}

static int64_t whole_bytes(const Store *store) {
    int64_t share = store->cap_bytes / 8;
    return share < STORE_TUNING.reserve_bytes ? share : STORE_TUNING.reserve_bytes;
}

static void resize(Store *store, int64_t bytes) {
    bytes -= bytes % BLOCK_BYTES;
    if (disk_reserve(reserve_path(store).text, bytes))
        store->reserve_bytes = bytes;
}

static void grow(Store *store, int64_t most_bytes, int64_t left_free_bytes) {
    if (store->reserve_bytes >= most_bytes)
        return;
    int64_t bytes = store->reserve_bytes + disk_free_bytes(store->folder.text) - left_free_bytes;
    if (bytes > store->reserve_bytes)
        resize(store, bytes < most_bytes ? bytes : most_bytes);
}

void reserve_open(Store *store) {

    store->reserve_bytes = disk_entry(reserve_path(store).text).size;
}

bool reserve_make_room(Store *store, int64_t bytes, bool is_for_files) {
    int64_t lacking = bytes - disk_free_bytes(store->folder.text);
    if (lacking > 0 &&
        store->reserve_bytes - lacking >= (is_for_files ? whole_bytes(store) / 4 : 0))
        resize(store, store->reserve_bytes - lacking);
    return disk_free_bytes(store->folder.text) >= bytes;
}

void reserve_take_back(Store *store, int64_t earlier_bytes) {
    grow(store, earlier_bytes, 0);
}

void reserve_tend(Store *store) {
    if (store->has_file)
        grow(store, whole_bytes(store), LEFT_TO_OTHERS_BYTES);
    if (disk_free_bytes(store->folder.text) >= LEFT_TO_OTHERS_BYTES / 2) {
        store->shortage.text[0] = '\0';
    } else if (!store->shortage.text[0]) {
        error_set(&store->shortage,
                  "%s: the disk is full, so scores go into the room that was kept back for them: "
                  "free some space",
                  store->path.text);
        log_warning("%s", store->shortage.text);
    }
}
