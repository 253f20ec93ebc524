// Buffers and their views, which meshoptimizer may have compressed.
#include "gltf.h"

#include "allowance.h"
#include "files.h"
#include "platform/base64.h"
#include "reply.h"

#include <meshoptimizer.h>

enum { MOST_STRIDE = 256 };

FileData gltf_inline_bytes(const char *uri) {
    const char *start = strncmp(uri, "data:", 5) == 0 ? strstr(uri, ";base64,") : NULL;
    FileData data = {0};
    if (start)
        data.bytes = base64_decode(start + strlen(";base64,"), &data.size);
    return data;
}

static FileData buffer_of(Gltf *gltf, json_object *number) {
    static size_t total_size;
    json_object *entry = gltf_entry(gltf, "buffers", number);
    if (!entry)
        gltf_refuse("a view has no buffer");
    FileData *buffer = &gltf->buffers[integer_or(number, 0)];
    if (buffer->bytes)
        return *buffer;
    const char *uri = text_of(member(entry, "uri"));
    Path real;
    Error why;
    *buffer = uri[0] ? gltf_inline_bytes(uri) : gltf->binary;
    if (!buffer->bytes && uri[0] && !files_read_named(uri, buffer, &real, &why))
        reply_refuse("%s", why.text);
    if ((total_size += buffer->size) > (size_t)MODEL_LIMIT_MIB << 20)
        reply_refuse("with its buffers it is over the limit of %d MiB: make it smaller",
                     MODEL_LIMIT_MIB);
    return *buffer;
}

static FileData slice(Gltf *gltf, json_object *view) {
    FileData buffer = buffer_of(gltf, member(view, "buffer"));
    size_t offset = (size_t)integer_or(member(view, "byteOffset"), 0),
           size = (size_t)integer_or(member(view, "byteLength"), 0);
    if (!buffer.bytes || offset > buffer.size || size > buffer.size - offset)
        reply_refuse("a buffer of it is cut short, at %zu bytes: copy or export it again",
                     buffer.size);
    return (FileData){buffer.bytes + offset, size};
}

// meshoptimizer asserts what is checked here.
static bool unpack(json_object *packing, FileData from, FileData to, size_t count, size_t stride) {
    json_object *mode = member(packing, "mode"), *filter = member(packing, "filter");
    const unsigned char *bytes = (const unsigned char *)from.bytes;
    bool is_index = stride == 2 || stride == 4;
    if (is_text(mode, "TRIANGLES"))
        return is_index && count % 3 == 0 &&
               !meshopt_decodeIndexBuffer(to.bytes, count, stride, bytes, from.size);
    if (is_text(mode, "INDICES"))
        return is_index && !meshopt_decodeIndexSequence(to.bytes, count, stride, bytes, from.size);
    if (stride % 4 != 0 || meshopt_decodeVertexBuffer(to.bytes, count, stride, bytes, from.size))
        return false;
    if (is_text(filter, "OCTAHEDRAL") && stride <= 8)
        meshopt_decodeFilterOct(to.bytes, count, stride);
    else if (is_text(filter, "QUATERNION") && stride == 8)
        meshopt_decodeFilterQuat(to.bytes, count, stride);
    else if (is_text(filter, "EXPONENTIAL"))
        meshopt_decodeFilterExp(to.bytes, count, stride);
    else
        return !filter || is_text(filter, "NONE");
    return true;
}

static FileData decompressed(Gltf *gltf, json_object *packing, const char *name) {
    int count = integer_or(member(packing, "count"), 0),
        stride = integer_or(member(packing, "byteStride"), 0);
    if (count < 1 || stride < 1 || stride > MOST_STRIDE)
        gltf_refuse("a compressed view has no size");
    FileData whole = {memory_zeroed((size_t)count, (size_t)stride), (size_t)count * (size_t)stride};
    allowance_add_time_for(whole.size);
    if (!unpack(packing, slice(gltf, packing), whole, (size_t)count, (size_t)stride))
        reply_refuse(
            "its %s cannot be read, and may be of a later sort: export it without, or with "
            "\"gltfpack -c\"",
            name);
    return whole;
}

FileData gltf_view(Gltf *gltf, json_object *number) {
    json_object *entry = gltf_entry(gltf, "bufferViews", number);
    if (!entry)
        gltf_refuse("a view of a buffer is missing");
    FileData *view = &gltf->views[integer_or(number, 0)];
    const char *name = extension(entry, "KHR_meshopt_compression") ? "KHR_meshopt_compression"
                                                                   : "EXT_meshopt_compression";
    if (!view->bytes)
        *view = extension(entry, name) ? decompressed(gltf, extension(entry, name), name)
                                       : slice(gltf, entry);
    return *view;
}
