korokoro_module(home SOURCES book.c home.c keepsakes.c phrases.c rows.c PUBLIC controls json sim wire)
