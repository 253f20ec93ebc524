korokoro_module(play SOURCES news.c seats.c session.c PUBLIC controls host record)
