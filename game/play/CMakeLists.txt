korokoro_module(play SOURCES bursts.c film.c ghost.c lesson.c news.c outcome.c pace.c places.c rest.c seats.c session.c status.c tips.c
  PUBLIC controls home host record)
