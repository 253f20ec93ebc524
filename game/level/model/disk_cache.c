#include "level/model/disk_cache.h"

#include "core/hash.h"
#include "level/model/importer.h"
#include "platform/disk.h"

#include <inttypes.h>
#include <string.h>

// It must never be what fills a stand's disk.
enum { MOST_MIB = 1024, LEAST_FREE_MIB = 2048 };

typedef struct {
    const char *name;
    DiskEntry entry;
} CacheFile;

static Path folder(void) {
    return paths_join(paths_user_cache().text, "models");
}

static Path path_of(uint64_t key) {
    DiskEntry makers[] = {disk_entry(paths_running_program().text),
                          disk_entry(importer_program().text)};
    return paths_format("%s/%016" PRIx64, folder().text, hash_bytes(key, makers, sizeof makers));
}

// A word at a time, as entries run to megabytes.
static uint64_t checksum(const char *bytes, size_t size) {
    uint64_t sum = HASH_START, word;
    for (; size >= sizeof word; size -= sizeof word, bytes += sizeof word) {
        memcpy(&word, bytes, sizeof word);
        sum = (sum ^ sum >> 32 ^ word) * 0x100000001b3u;
    }
    return hash_bytes(sum, bytes, size);
}

uint64_t disk_cache_key(uint64_t key, const void *settings, size_t size) {
    return key ? hash_bytes(key, settings, size) : 0;
}

FileData disk_cache_find(uint64_t key) {
    FileData data = {0};
    uint64_t sum;
    if (key && file_read(path_of(key).text, MOST_MIB, &data, &(Error){""}) &&
        data.size >= sizeof sum) {
        data.size -= sizeof sum;
        memcpy(&sum, data.bytes + data.size, sizeof sum);
        if (sum == checksum(data.bytes, data.size))
            return data;
    }
    free(data.bytes);
    return (FileData){0};
}

bool disk_cache_find_value(uint64_t key, void *value, size_t size) {
    FileData data = disk_cache_find(key);
    bool fits = data.bytes && data.size == size;
    if (fits)
        memcpy(value, data.bytes, size);
    free(data.bytes);
    return fits;
}

// The checksum stands in for waiting on the disk.
void disk_cache_keep(uint64_t key, const void *bytes, size_t size) {
    if (!key || !disk_make_folder(folder().text) ||
        disk_free_bytes(folder().text) >> 20 < LEAST_FREE_MIB)
        return;
    uint64_t sum = checksum(bytes, size);
    Path path = path_of(key);
    disk_remove(path.text);
    if (disk_append(path.text, bytes, size))
        disk_append(path.text, &sum, sizeof sum);
}

static int newest_first(const void *first, const void *second) {
    int64_t a = ((const CacheFile *)first)->entry.modified_ns,
            b = ((const CacheFile *)second)->entry.modified_ns;
    return (a < b) - (a > b);
}

void disk_cache_trim(void) {
    FolderListing listing;
    disk_list(folder().text, &listing);
    CacheFile *files = memory_zeroed((size_t)listing.count, sizeof *files);
    for (int i = 0; i < listing.count; i++)
        files[i] = (CacheFile){listing.names[i],
                               disk_entry(paths_join(folder().text, listing.names[i]).text)};
    qsort(files, (size_t)listing.count, sizeof *files, newest_first);
    int64_t total = 0;
    for (int i = 0; i < listing.count; i++) {
        total += files[i].entry.size;
        if (total >> 20 >= MOST_MIB)
            disk_remove(paths_join(folder().text, files[i].name).text);
    }
    free(files);
    disk_list_free(&listing);
}
