korokoro_module(play SOURCES lesson.c news.c pace.c seats.c session.c tips.c
  PUBLIC controls host record)
