add_subdirectory(unit)

if(NOT KOROKORO_SIM_ONLY)
  add_subdirectory(game)
endif()
