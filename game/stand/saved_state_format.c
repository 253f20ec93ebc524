#include "stand/saved_state_format.h"

#include "core/hex.h"
#include "core/json/writer.h"
#include "platform/interfaces.h"

#include <string.h>

static const Range ANY = {-1e18, 1e18}, COUNT = {0, 1e9}, ID = {0, UINT32_MAX};

// Writes fields where it has a writer, and reads them otherwise, so each is described once.
typedef struct {
    JsonWriter *writer;
    Node node;
} Fields;

static double pass_number(Fields fields, const char *key, double value, Range range) {
    if (!fields.writer)
        return node_number(node_get(fields.node, key), range, 0);
    writer_number(fields.writer, key, value);
    return value;
}

static bool pass_flag(Fields fields, const char *key, bool value) {
    if (!fields.writer)
        return node_boolean(node_get(fields.node, key), false);
    writer_boolean(fields.writer, key, value);
    return value;
}

static void pass_text(Fields fields, const char *key, char *text, size_t size) {
    if (fields.writer)
        writer_text(fields.writer, key, text);
    else if ((size_t)snprintf(text, size, "%s", node_text(node_get(fields.node, key), "")) >= size)
        node_fail(node_get(fields.node, key), "this is too long");
}

#define PASS_NUMBER(owner, field, range)                                                           \
    ((owner)->field =                                                                              \
         (__typeof__((owner)->field))pass_number(fields, #field, (double)(owner)->field, range))
#define PASS_FLAG(owner, field) ((owner)->field = pass_flag(fields, #field, (owner)->field))

static void pass_address(Fields fields, uint32_t *address) {
    IpText ip = ip_to_text(*address);
    pass_text(fields, "address", ip.text, sizeof ip.text);
    if (!ip_from_text(ip.text, address))
        node_fail(fields.node, "this has no address");
}

static void pass_seat(Fields fields, void *item) {
    ServerSeat *seat = item;
    char hex[2 * WIRE_TOKEN_SIZE + 1] = "";
    hex_write(hex, seat->token.bytes, WIRE_TOKEN_SIZE);
    PASS_NUMBER(seat, id, ((Range){1, INT32_MAX}));
    pass_address(fields, &seat->address);
    pass_text(fields, "token", hex, sizeof hex);
    if (!hex_read(hex, seat->token.bytes, WIRE_TOKEN_SIZE))
        node_fail(fields.node, "this has no token");
}

static void pass_visitor(Fields fields, void *item) {
    Visitor *visitor = item;
    PASS_NUMBER(visitor, id, ID);
    pass_address(fields, &visitor->address);
    pass_text(fields, "name", visitor->name.text, sizeof visitor->name.text);
    PASS_FLAG(visitor, named_by_operator);
    // The first release stored a flag in place of the tag.
    char tag[WIRE_MAX_LANGUAGE_SIZE + 1];
    snprintf(tag, sizeof tag, "%s", i18n_tag(visitor->language));
    pass_text(fields, "language", tag, sizeof tag);
    visitor->language =
        i18n_language(!fields.writer && pass_flag(fields, "in_japanese", false) ? "ja" : tag);
    PASS_FLAG(visitor, house);
    PASS_NUMBER(visitor, stage, ((Range){0, WIRE_STAGE_FINISHED}));
    PASS_NUMBER(visitor, remark, ((Range){0, WIRE_REMARK_NEWCOMERS_FIRST}));
    PASS_NUMBER(visitor, place, COUNT);
    PASS_NUMBER(visitor, turns, COUNT);
    PASS_NUMBER(visitor, misses, COUNT);
    PASS_NUMBER(visitor, excuses, COUNT);
    PASS_FLAG(visitor, resting);
    PASS_FLAG(visitor, setting_up);
    PASS_NUMBER(visitor, set_up_s, ANY);
    PASS_NUMBER(visitor, finished_s, ANY);
    PASS_NUMBER(visitor, lapsed_s, ANY);
    WireResult *result = &visitor->result;
    PASS_NUMBER(result, score, ID);
    PASS_FLAG(result, won);
    PASS_NUMBER(result, diameter_m, COUNT);
    PASS_NUMBER(result, picked, COUNT);
    PASS_NUMBER(result, rank, ID);
    PASS_NUMBER(result, rank_of, ID);
    pass_text(fields, "likeness", result->likeness, sizeof result->likeness);
    pass_text(fields, "haul", result->haul, sizeof result->haul);
    pass_text(fields, "winner", result->winner, sizeof result->winner);
    pass_text(fields, "summary", result->summary, sizeof result->summary);
}

static void pass_turn(Fields fields, void *item) {
    PastTurn *turn = item;
    PASS_NUMBER(turn, id, ID);
    pass_address(fields, &turn->address);
    PASS_NUMBER(turn, began_s, ANY);
    PASS_NUMBER(turn, score, ID);
}

// Returns the items, which reading allocates.
static void *pass_list(Fields fields, const char *key, void *items, int *count, size_t size,
                       int most, void (*pass_item)(Fields, void *)) {
    Node list = fields.writer ? (Node){0} : node_get(fields.node, key);
    if (fields.writer) {
        writer_begin_list(fields.writer, key);
    } else if (node_count(list) > most) {
        node_fail(list, "this has over %d items", most);
    } else {
        *count = node_count(list);
        items = memory_zeroed((size_t)*count + 1, size);
    }
    for (int i = 0; i < *count; i++) {
        if (fields.writer)
            writer_begin_object(fields.writer, NULL);
        pass_item((Fields){fields.writer, fields.writer ? list : node_at(list, i)},
                  (char *)items + (size_t)i * size);
        if (fields.writer)
            writer_end_object(fields.writer);
    }
    if (fields.writer)
        writer_end_list(fields.writer);
    return items;
}

#define PASS_LIST(key, list, most, pass_item)                                                      \
    ((list).items = pass_list(fields, key, (list).items, &(list).count, sizeof *(list).items,      \
                              most, pass_item),                                                    \
     (list).capacity = (list).count)

static void pass_point(Fields fields, void *item) {
    int16_t *point = item;
    point[0] = (int16_t)pass_number(fields, "x", point[0], (Range){0, DRAWING_SIDE});
    point[1] = (int16_t)pass_number(fields, "y", point[1], (Range){0, DRAWING_SIDE});
}

static void pass_drawing(Fields fields, void *item) {
    VisitorDrawing *drawn = item;
    Drawing *drawing = &drawn->drawing;
    const Range channel = {0, 255};
    PASS_NUMBER(drawn, number, ((Range){1, 1e9}));
    PASS_NUMBER(drawn, drawer, ID);
    PASS_FLAG(drawn, is_approved);
    PASS_NUMBER(drawn, drawn_s, ANY);
    pass_text(fields, "name", drawing->name, sizeof drawing->name);
    PASS_NUMBER(&drawing->color, r, channel);
    PASS_NUMBER(&drawing->color, g, channel);
    PASS_NUMBER(&drawing->color, b, channel);
    void *points = pass_list(fields, "points", drawing->points, &drawing->count,
                             sizeof drawing->points[0], DRAWING_MOST_POINTS, pass_point);
    if (points == drawing->points)
        return;
    memcpy(drawing->points, points, (size_t)drawing->count * sizeof drawing->points[0]);
    free(points);
    drawing->color.a = 255;
    drawn->state = WIRE_DRAWING_HELD;
}

static void pass_entry(Fields fields, SavedStateEntry *entry) {
    pass_number(fields, "format", SAVED_STATE_FORMAT, COUNT);
    pass_text(fields, "code", entry->code, sizeof entry->code);
    PASS_NUMBER(entry, written_at, ANY);
    PASS_NUMBER(&entry->queue, now_s, ANY);
    PASS_NUMBER(&entry->queue, shortfall, ((Range){-1, 1}));
    PASS_NUMBER(entry, address, ID);
    PASS_NUMBER(entry, port, ((Range){0, UINT16_MAX}));
    PASS_LIST("drawings", entry->drawings, DRAWINGS_MOST_PENDING, pass_drawing);
    PASS_LIST("seats", entry->seats, SERVER_MAX_PHONES, pass_seat);
    PASS_LIST("visitors", entry->queue.visitors, SERVER_MAX_PHONES + 1, pass_visitor);
    PASS_LIST("past_turns", entry->queue.past_turns, QUEUE_TURNS_REMEMBERED, pass_turn);
}

void saved_state_entry_write(const SavedStateEntry *entry, FILE *file) {
    JsonWriter writer = {.file = file};
    writer_begin_object(&writer, NULL);
    pass_entry((Fields){.writer = &writer}, &(SavedStateEntry[]){*entry}[0]);
    writer_end_object(&writer);
}

// The seats are those of the visitors but the desk, and both are in order of id.
static bool lists_agree(const SavedStateEntry *entry) {
    const Visitor *visitors = entry->queue.visitors.items;
    int count = entry->queue.visitors.count;
    count -= count > 0 && visitors[count - 1].id == QUEUE_KEYBOARD;
    bool agree = count == entry->seats.count;
    for (int i = 0; agree && i < count; i++)
        agree = visitors[i].id == entry->seats.items[i].id &&
                visitors[i].id > (i ? visitors[i - 1].id : 0);
    return agree;
}

bool saved_state_entry_read(SavedStateEntry *entry, Node root) {
    if (!node_expect_format(root, SAVED_STATE_FORMAT))
        return false;
    pass_entry((Fields){.node = root}, entry);
    return node_ok(root) &&
           (lists_agree(entry) || node_fail(root, "the seats are not the visitors'"));
}

void saved_state_entry_destroy(SavedStateEntry *entry) {
    LIST_FREE(entry->seats);
    LIST_FREE(entry->drawings);
    queue_destroy(&entry->queue);
    *entry = (SavedStateEntry){0};
}
