korokoro_module(watch SOURCES level_watch.c stamp.c PUBLIC record PRIVATE Threads::Threads)
