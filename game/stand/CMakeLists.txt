korokoro_module(stand SOURCES likeness.c party.c queue.c stand.c visitors.c PUBLIC names store)
