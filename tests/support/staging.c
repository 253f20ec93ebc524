#include "staging.h"

#include "overhear.h"

Glb staging;

static Level *level;
static const char *heard;
static Error error;

int staging_box(const char *name, vec3s size, vec3s at, const char *members) {
    int mesh = glb_box(&staging, size, GLB_NONE);
    return glb_node(&staging, GLB_NONE, "'name': '%s', 'mesh': %d, 'translation': [%g, %g, %g]%s%s",
                    name, mesh, at.x, at.y, at.z, *members ? ", " : "", members);
}

static void load(Path path) {
    level_destroy(level);
    overhear_start();
    level = level_load(path.text, &error);
    heard = overhear_stop();
}

const Level *staging_load(Path path) {
    load(path);
    require(level, "%s", error.text);
    return level;
}

const Level *staging_level(void) {
    return staging_load(glb_write(&staging, "scene.glb"));
}

const char *staging_log(void) {
    return heard;
}

const char *staging_refusal(void) {
    Path path = glb_write(&staging, "scene.glb");
    load(path);
    require(!level, "the scene was not refused");
    assert_memory_equal(error.text, path.text, strlen(path.text));
    return error.text + strlen(path.text) + strlen(": ");
}

Bounds staging_bounds(const Level *from, Placement placement) {
    return bounds_posed(from->kinds.items[placement.kind].bounds, placement.pose);
}
