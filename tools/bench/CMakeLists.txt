add_executable(korokoro-bench attached.c coach.c evolved.c field.c library.c load.c main.c pile.c proof.c
                              results.c samples.c tick.c ../sim/train/training_room.c)
target_include_directories(korokoro-bench PRIVATE ../sim)
target_link_libraries(korokoro-bench PRIVATE library physics_plain)
if(KOROKORO_SIM_ONLY)
  target_compile_definitions(korokoro-bench PRIVATE KOROKORO_SIM_ONLY)
else()
  add_library(bench_comparison STATIC bot_view.c comparison.c)
  target_include_directories(bench_comparison PUBLIC .)
  target_link_libraries(bench_comparison PUBLIC view)
  target_sources(korokoro-bench PRIVATE blocking.c bystanders.c child.c crowd.c edit.c encoding.c
                                        levels.c likeness.c link.c party.c play.c props.c scale.c stall.c
                                        training.c visit.c waits.c world.c)
  target_link_libraries(korokoro-bench
    PRIVATE bench_comparison level_tools client server relay PkgConfig::ASSIMP PkgConfig::PNG)
  add_dependencies(korokoro-bench korokoro korokoro-level korokoro-mock korokoro-remote korokoro-sim)
endif()

if(KOROKORO_TESTS)
  add_test(NAME bench.smoke COMMAND "${CMAKE_COMMAND}" "-DBENCH=$<TARGET_FILE:korokoro-bench>"
                                    -P "${CMAKE_CURRENT_SOURCE_DIR}/smoke.cmake")
  set_tests_properties(bench.smoke PROPERTIES LABELS c TIMEOUT 300)
  # Only the exit status counts: that the work to be timed still happens.
  add_test(NAME bench.all COMMAND korokoro-bench)
  set_tests_properties(bench.all PROPERTIES LABELS long TIMEOUT 10800 RUN_SERIAL ON)
endif()
korokoro_program(korokoro-bench game)
