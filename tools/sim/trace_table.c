#include "trace_table.h"

#include "core/json/node.h"
#include "core/suggest.h"
#include "core/text.h"
#include "platform/libc.h"

#include <math.h>

enum { TRACE_LIMIT_MIB = 1024, LONGEST_NAME = 96 };
static const Range ANY = {-1e300, 1e300};

typedef struct {
    const char *path;
    const char *const *measures;
    int count;
    TraceValues *values;
    int line;
    Arena arena;
    LIST(const char *) names; // that the first tick has
    LIST(const char *) headings;
    char separator; // of CSV, or 0 for JSON
    Error *error;
} TableReader;

static void begin_tick(TableReader *reader) {
    for (int i = 0; i < reader->count; i++)
        LIST_PUSH(*reader->values, NAN);
}

// A prop's position goes by prop[3].x, as it does in a scenario.
static void offer(TableReader *reader, int prop, const char *field, double value) {
    char name[LONGEST_NAME];
    if (prop >= 0) {
        snprintf(name, sizeof name, "prop[%d].%s", prop,
                 field + (strncmp(field, "position.", 9) == 0 ? 9 : 0));
        field = name;
    }
    if (reader->values->count == reader->count && prop < 0)
        LIST_PUSH(reader->names, arena_text(&reader->arena, field));
    for (int i = 0; i < reader->count; i++) {
        if (strcasecmp(reader->measures[i], field) == 0)
            reader->values->items[reader->values->count - reader->count + i] = value;
    }
}

typedef struct {
    TableReader *reader;
    int prop; // -1 for the ball
} TraceSubject;

static bool read_member(Node member, void *context) {
    const TraceSubject *subject = context;
    if (node_is_number(member))
        offer(subject->reader, subject->prop, member.key, node_number(member, ANY, NAN));
    for (int i = 0; node_is_list(member) && i < node_count(member); i++) {
        Node item = node_at(member, i);
        char name[LONGEST_NAME];
        if (node_is_number(item) && i < 4) {
            snprintf(name, sizeof name, "%s.%c", member.key, "xyzw"[i]);
            offer(subject->reader, subject->prop, name, node_number(item, ANY, NAN));
        } else if (strcmp(member.key, "bodies") == 0) {
            int prop = node_integer(node_require(item, "prop", "0"), (Range){0, 1e9}, 0);
            node_each_member(item, read_member, &(TraceSubject){subject->reader, prop});
        }
    }
    return node_ok(member);
}

static bool refuse_line(const TableReader *reader) {
    return error_set(reader->error,
                     "%s: line %d: this is not a line of a trace: write one with --trace",
                     reader->path, reader->line);
}

static bool read_json_line(TableReader *reader, const char *line) {
    Document document;
    bool ok = document_parse(&document, reader->path, line, reader->error) &&
              node_is_object(node_root(&document)) &&
              node_is_number(node_get(node_root(&document), "tick"));
    if (ok) {
        begin_tick(reader);
        ok = node_each_member(node_root(&document), read_member, &(TraceSubject){reader, -1});
    }
    document_close(&document);
    return ok || refuse_line(reader);
}

// No cell of a trace holds a separator or a quote, though a spreadsheet may put quotes round it.
static char *next_cell(const TableReader *reader, char **rest) {
    char *cell = strsep(rest, (char[]){reader->separator, '\0'});
    cell += strspn(cell, " \"");
    size_t length = strlen(cell);
    while (length > 0 && strchr(" \"", cell[length - 1]))
        cell[--length] = '\0';
    return cell;
}

static bool read_headings(TableReader *reader, char *line) {
    reader->separator = line[strcspn(line, ",;\t")];
    bool has_tick = false;
    while (line && reader->separator) {
        LIST_PUSH(reader->headings, next_cell(reader, &line));
        has_tick |= strcasecmp(reader->headings.items[reader->headings.count - 1], "tick") == 0;
    }
    return has_tick || refuse_line(reader);
}

// A spreadsheet that separates with semicolons writes decimals with a comma.
static bool read_cell(const TableReader *reader, char *cell, const char *heading, double *value) {
    char *comma = strchr(cell, ','), *end;
    if (comma)
        *comma = '.';
    *value = strtod(cell, &end);
    if (!*cell || strcmp(cell, "null") == 0 || strcasecmp(heading, "events") == 0)
        *value = NAN;
    else if (*end)
        return error_set(reader->error, "%s: line %d: %s is \"%.40s\": write a number",
                         reader->path, reader->line, heading, cell);
    return true;
}

static bool read_csv_line(TableReader *reader, char *line, double *cells) {
    int prop = -1, count = 0;
    for (; line && count < reader->headings.count; count++) {
        const char *heading = reader->headings.items[count];
        if (!read_cell(reader, next_cell(reader, &line), heading, &cells[count]))
            return false;
        if (strcasecmp(heading, "prop") == 0 && cells[count] >= 0 && cells[count] < 1e9)
            prop = (int)cells[count];
    }
    if (prop < 0 || reader->values->count == 0)
        begin_tick(reader);
    for (int i = 0; i < count; i++) {
        const char *heading = reader->headings.items[i];
        bool is_of_prop = strncasecmp(heading, "prop.", 5) == 0;
        if (!isnan(cells[i]) && is_of_prop == (prop >= 0))
            offer(reader, prop, heading + (is_of_prop ? 5 : 0), cells[i]);
    }
    return true;
}

static bool read_lines(TableReader *reader, char *rest) {
    double *cells = NULL;
    bool ok = true;
    for (char *line; ok && (line = strsep(&rest, "\n"));) {
        reader->line++;
        line += strspn(line, " ");
        if (!line[strspn(line, ",;\t")])
            continue;
        if (reader->separator) {
            ok = read_csv_line(reader, line, cells);
        } else if (*line == '{' || reader->values->count > 0) {
            // The last line of a trace that is still being written may be cut short.
            ok = read_json_line(reader, line) || (!rest && reader->values->count > 0);
        } else {
            ok = read_headings(reader, line);
            cells = arena_alloc(&reader->arena, (size_t)reader->headings.count, sizeof *cells);
        }
    }
    return ok &&
           (reader->values->count > 0 ||
            error_set(reader->error, "%s: there are no ticks in it: write a trace with --trace",
                      reader->path));
}

static bool expect_found(const TableReader *reader, int measure) {
    for (int i = measure; i < reader->values->count; i += reader->count) {
        if (!isnan(reader->values->items[i]))
            return true;
    }
    const char *name = reader->measures[measure];
    if (strncasecmp(name, "prop", 4) == 0)
        return error_set(reader->error,
                         "%s: it has no %s: a prop is traced with --trace-bodies, while it moves, "
                         "as prop[3].x, prop[3].velocity.x and prop[3].rotation.w",
                         reader->path, name);
    Suggestion suggestion = {.typed = name};
    LIST_EACH (known, reader->names)
        suggest_consider(&suggestion, *known);
    return error_set(reader->error, "%s: it has no measure \"%.64s\"%s", reader->path, name,
                     suggest_phrase(&suggestion, ": see docs/simulation.md"));
}

bool trace_table_read(const char *path, const char *const *measures, int count, TraceValues *values,
                      Error *error) {
    TableReader reader = {path, measures, count, values, .error = error};
    FileData text = {0};
    bool ok = text_read(path, TRACE_LIMIT_MIB, &text, error) && read_lines(&reader, text.bytes);
    for (int i = 0; i < count && ok; i++)
        ok = expect_found(&reader, i);
    free(text.bytes);
    LIST_FREE(reader.names);
    LIST_FREE(reader.headings);
    arena_destroy(&reader.arena);
    return ok;
}
