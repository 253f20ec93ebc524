add_executable(korokoro-bench attached.c field.c load.c main.c results.c samples.c tick.c)
target_link_libraries(korokoro-bench PRIVATE sim physics_plain)

if(KOROKORO_TESTS)
  add_test(NAME bench.smoke COMMAND "${CMAKE_COMMAND}" "-DBENCH=$<TARGET_FILE:korokoro-bench>"
                                    -P "${CMAKE_CURRENT_SOURCE_DIR}/smoke.cmake")
  set_tests_properties(bench.smoke PROPERTIES LABELS c TIMEOUT 300)
endif()
