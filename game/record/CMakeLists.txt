korokoro_module(record
  SOURCES profile.c recorder.c replay.c report.c runner.c script.c settings.c trace.c
  PUBLIC coach sim json)
