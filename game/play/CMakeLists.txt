korokoro_module(play SOURCES news.c pace.c seats.c session.c PUBLIC controls host record)
