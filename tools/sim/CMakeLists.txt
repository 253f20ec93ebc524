add_executable(korokoro-sim
  diff.c drift.c expectation.c invariants.c junit.c main.c probe.c random_room.c run.c scenario.c
  suite.c sweep.c test.c trial.c)
target_link_libraries(korokoro-sim PRIVATE round)
korokoro_program(korokoro-sim game)
