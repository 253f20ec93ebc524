add_subdirectory(bench)
add_subdirectory(import)
add_subdirectory(sim)

if(NOT KOROKORO_SIM_ONLY)
  add_subdirectory(level)
endif()
