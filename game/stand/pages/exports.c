// Every score, as a file to take away.
#include "platform/clock.h"
#include "stand/pages/answers.h"

#include <string.h>
#include <time.h>

enum { EXPORT_FORMAT = 1 };

typedef struct {
    char text[40];
} TimeText;

static TimeText local_time(int64_t unix_s, bool for_spreadsheet) {
    TimeText time = {{0}};
    struct tm parts;
    if (!clock_local_time(unix_s, &parts))
        return time;
    if (for_spreadsheet)
        strftime(time.text, sizeof time.text, "%Y-%m-%d %H:%M:%S", &parts);
    else
        strftime(time.text, sizeof time.text, "%Y-%m-%d", &parts);
    return time;
}

// Oldest first.
static ScoreList all_scores(const Call *call) {
    ScoreList scores = {0};
    store_list(call->site->world.store, (ScoreQuery){.newest_first = true}, &scores);
    for (int i = 0; i < scores.count / 2; i++) {
        Score first = scores.items[i];
        scores.items[i] = scores.items[scores.count - 1 - i];
        scores.items[scores.count - 1 - i] = first;
    }
    return scores;
}

// Excel in Japanese takes the full-width signs for a formula's too.
static bool could_start_formula(const char *text) {
    static const char *const SIGNS[] = {"=",  "+",  "-",  "@",  "\t", "\r",
                                        "\n", "＝", "＋", "－", "＠"};
    text += strspn(text, " \"");
    for (int i = 0; i < COUNT_OF(SIGNS); i++) {
        if (strncmp(text, SIGNS[i], strlen(SIGNS[i])) == 0)
            return true;
    }
    return false;
}

// Where the list separator is a semicolon, a spreadsheet starts a new cell at one, quoted or not.
static void write_text_cell(FILE *file, const char *text) {
    fputc('"', file);
    for (const char *at = text; *at; at++) {
        if ((at == text || at[-1] == ';') && could_start_formula(at))
            fputc('\'', file);
        if (*at == '"')
            fputc('"', file);
        fputc(*at, file);
    }
    fputs("\",", file);
}

void exports_csv(const Call *call) {
    FILE *file = call->reply->json.file;
    call->reply->type = "text/csv; charset=utf-8";
    reply_as_download(call->reply, "korokoro-scores-%s.csv", local_time(call->unix_s, false).text);
    // Without the byte-order mark, Excel reads UTF-8 as the system's old encoding.
    fputs("\xEF\xBB\xBF"
          "id,played_at,level,name,ending,diameter_m,seconds,picked,stick_ratio,growth,"
          "round_seconds,end_x,end_z\r\n",
          file);
    ScoreList scores = all_scores(call);
    LIST_EACH (score, scores) {
        fprintf(file, "%u,%s,", score->id, local_time(score->played_at, true).text);
        write_text_cell(file, score->level);
        write_text_cell(file, score->name);
        fprintf(file, "%s,%.4f,%.2f,%d,%g,%g,%g,%.3f,%.3f\r\n", store_ending_name(score->ending),
                score->diameter_m, score->seconds, score->picked, score->stick_ratio, score->growth,
                score->round_seconds, score->end_x, score->end_z);
    }
    LIST_FREE(scores);
}

void exports_write_score(JsonWriter *writer, const Score *score) {
    writer_integer(writer, "id", score->id);
    writer_text(writer, "name", score->name);
    writer_integer(writer, "played_at", score->played_at);
    writer_text(writer, "ending", store_ending_name(score->ending));
    writer_number(writer, "diameter", score->diameter_m);
    writer_number(writer, "seconds", score->seconds);
    writer_integer(writer, "picked", score->picked);
    writer_boolean(writer, "has_photo", score->has_photo);
    writer_boolean(writer, "has_replay", score->has_replay);
}

void exports_json(const Call *call) {
    reply_as_download(call->reply, "korokoro-scores-%s.json", local_time(call->unix_s, false).text);
    JsonWriter *writer = reply_begin_json(call->reply);
    writer_integer(writer, "format", EXPORT_FORMAT);
    writer_integer(writer, "exported_at", call->unix_s);
    writer_begin_list(writer, "scores");
    ScoreList scores = all_scores(call);
    LIST_EACH (score, scores) {
        writer_begin_object(writer, NULL);
        exports_write_score(writer, score);
        writer_text(writer, "level", score->level);
        writer_text(writer, "rules", score->rules);
        writer_integer(writer, "day", score->day);
        writer_number(writer, "stick_ratio", score->stick_ratio);
        writer_number(writer, "growth", score->growth);
        writer_number(writer, "round_seconds", score->round_seconds);
        writer_numbers(writer, "end", (float[]){score->end_x, score->end_z}, 2);
        writer_end_object(writer);
    }
    LIST_FREE(scores);
    writer_end_list(writer);
    writer_end_object(writer);
}
