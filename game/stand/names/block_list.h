// Words that a name may not have. They are in a text file in the data folder, which starts as a
// copy of the shipped list, and which the operator edits by hand or on their page.
#pragma once

#include "core/error.h"
#include "rules/names/names.h"

typedef struct BlockList BlockList;

// Never fails: where the file cannot be read or made, it warns and uses the shipped list.
BlockList *block_list_open(const char *data_folder);
void block_list_close(BlockList *list);

// names_tidy, and then the list. A changed file is read again first.
WireNameVerdict block_list_judge(BlockList *list, const char *typed, Name *name);

// For a name that was let in earlier.
bool block_list_blocks(const BlockList *list, const char *name);
// Shown in place of such a name on a score, which stays as it is in case the word is let in again.
#define BLOCK_LIST_MASK "•••"
// Changes with the list's text, and is the same after a restart.
uint32_t block_list_revision(const BlockList *list);
// The file, as UTF-8. It lasts until the next call on this list.
const char *block_list_text(BlockList *list);

// Why the file cannot be read, with the remedy; NULL while it can.
const char *block_list_warning(BlockList *list);

// Fails, and changes nothing, on a fault in the text or while the file cannot be read.
bool block_list_replace(BlockList *list, const char *text, Error *error);
// Whether the list would outlast a restart, or else why not.
bool block_list_is_saved(const BlockList *list, Error *error);
