add_executable(korokoro-mock
  card.c check.c commands.c console.c faults.c forced.c main.c mock.c names.c paint.c photo.c
  raw.c recode.c round.c samples.c stand.c transcript.c witness.c)
target_link_libraries(korokoro-mock PRIVATE rules relay PkgConfig::PNG)
korokoro_program(korokoro-mock remote)
