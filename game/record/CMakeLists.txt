korokoro_module(record SOURCES report.c script.c trace.c PUBLIC sim json)
