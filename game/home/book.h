// The collection book: every kind that a shipped level has, smallest first, then any others found.
#pragma once

#include "home/keepsakes.h"
#include "level/level.h"

enum { BOOK_PAGE_SIZE = 20, BOOK_NO_PICTURE = -1 };

typedef struct {
    int kind;        // in the book's `kinds`, or BOOK_NO_PICTURE
    Collected found; // its count is 0 until it is
} BookEntry;

// Starts zeroed.
typedef struct {
    Level *kinds; // every shipped one; NULL until it is opened, or where they cannot be read
    bool *is_placed;
    LIST(BookEntry) entries;
    int found_count;
} Book;

void book_open(Book *book, const Keepsakes *keepsakes);
void book_destroy(Book *book);

int book_page_count(const Book *book);
