korokoro_module(keeper SOURCES echo.c keeper.c logbook.c tether.c vigil.c PUBLIC base)
