add_subdirectory(base)
add_subdirectory(json)

if(NOT KOROKORO_SIM_ONLY)
  add_subdirectory(wire)
  add_subdirectory(host)
endif()
