korokoro_module(desk SOURCES desk.c kiosk.c PUBLIC attendant devices screens window)
