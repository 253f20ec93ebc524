korokoro_module(record SOURCES report.c runner.c script.c trace.c PUBLIC sim json)
