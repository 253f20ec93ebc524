// What each route does, by the file that does it. site.c's table says who may ask, and has checked
// that before any of these is called. docs/operator.md describes the data.
#pragma once

#include "stand/pages/site.h"

void board_scores(const Call *call);
void board_photo(const Call *call);
void board_replay(const Call *call);
// The day that a query asks for: today, or 0 for all time.
int board_day(const Call *call);

void operator_state(const Call *call);
const char *operator_phase_name(QueuePhase phase);

void operator_sign_in(const Call *call);
void operator_sign_out(const Call *call);
void operator_skip(const Call *call);
void operator_remove(const Call *call);
void operator_rename(const Call *call);
void operator_house(const Call *call);
void operator_rename_score(const Call *call);
void operator_delete_score(const Call *call);
void operator_close(const Call *call);

void drawings_write(JsonWriter *writer, const VisitorDrawings *drawings);
void drawings_approve(const Call *call);
void drawings_remove(const Call *call);

void operator_settings_set(const Call *call);
void operator_settings_check(const Call *call);
void operator_settings_block_list(const Call *call);
void operator_settings_set_block_list(const Call *call);
// The level of the next round, as `level_load` takes it.
const char *operator_settings_level(const Call *call);

void stalls_plan(const Call *call);
void stalls_rounds(const Call *call);

void exports_csv(const Call *call);
void exports_json(const Call *call);
// The members that a score has on the board and in the export alike.
void exports_write_score(JsonWriter *writer, const Score *score);

void sign_codes(const Call *call);
