#include "edit/proving.h"

bool proving_follow(Proving *proving, const Editing *editing, const char *file) {
    if (proving->revision != editing->revision) {
        subprocess_stop(&proving->checker);
        proving->revision = editing->revision;
        proving->has_begun = proving->is_current = false;
    }
    if (!proving->has_begun && file && editing->build->revision == editing->revision) {
        Path program = paths_program("korokoro-level");
        const char *arguments[] = {program.text, "check", "--no-bot", "--json", "--", file, NULL};
        proving->has_begun = true;
        subprocess_start(&proving->checker, arguments, &proving->unused);
    }
    if (!subprocess_poll(&proving->checker))
        return false;
    document_close(&proving->report);
    proving->is_current = document_parse(&proving->report, "check",
                                         subprocess_last_line(&proving->checker), &proving->unused);
    return true;
}

Node proving_report(Proving *proving) {
    proving->report.error = &proving->unused;
    proving->report.failed = !proving->report.root;
    return node_root(&proving->report);
}

bool proving_start_tuning(Proving *proving, const Editing *editing, const char *file,
                          double seconds, Error *error) {
    Path program = paths_program("korokoro-level"), wanted = paths_format("%g", seconds);
    const char *arguments[] = {program.text, "tune", "--seconds", wanted.text,
                               "--json",     "--",   file,        NULL};
    proving->tuned_revision = editing->revision;
    return subprocess_start(&proving->tuner, arguments, error);
}

bool proving_follow_tuning(Proving *proving, Editing *editing, Error *outcome) {
    if (proving->tuner.process.id && proving->tuned_revision != editing->revision) {
        subprocess_stop(&proving->tuner);
        error_set(outcome, "Tuning has stopped, since the level has changed");
        return true;
    }
    if (!subprocess_poll(&proving->tuner))
        return false;
    const char *line = subprocess_last_line(&proving->tuner);
    Document answer;
    bool is_json = document_parse(&answer, "tune", line, &proving->unused);
    double growth =
        is_json ? node_number(node_get(node_root(&answer), "growth"), (Range){0, 1e6}, 0) : 0;
    if (growth > 0) {
        editing_set(editing, "rules", "growth", snippet_number(growth).text);
        error_set(outcome, "Growth is now %s", snippet_number(growth).text);
    } else {
        error_set(outcome, "%s",
                  is_json ? node_text(node_get(node_root(&answer), "reason"), "") : line);
    }
    document_close(&answer);
    return true;
}

void proving_destroy(Proving *proving) {
    subprocess_destroy(&proving->checker);
    subprocess_destroy(&proving->tuner);
    document_close(&proving->report);
}
