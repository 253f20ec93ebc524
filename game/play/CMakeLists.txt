korokoro_module(play SOURCES lesson.c news.c pace.c seats.c session.c status.c tips.c
  PUBLIC controls host record)
