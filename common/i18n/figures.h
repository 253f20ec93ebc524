// The one way to write a size or a time. remote/web/text.js has the same rule for the pages.
#pragma once

typedef struct {
    char text[48];
} ShortText;

// "18.4 cm", "1.25 m". Rounded down, so that a ball never shows a size that it has not reached.
ShortText figures_length(double metres);
// "2:05"
ShortText figures_clock(double seconds);
