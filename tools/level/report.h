// Findings on standard output. docs/checking.md describes both forms.
#pragma once

#include "findings.h"

// What the proof found, which need not wait for the bot.
void report_print_proof(const Findings *findings);
void report_print_verdict(const Findings *findings);

void report_write_json(const Findings *findings);
