korokoro_module(keeper SOURCES echo.c journal.c keeper.c tether.c vigil.c PUBLIC base)
