add_subdirectory(support)
add_subdirectory(unit)
add_subdirectory(scenarios)

if(NOT KOROKORO_SIM_ONLY)
  add_subdirectory(fuzz)
  add_subdirectory(end-to-end)
endif()
