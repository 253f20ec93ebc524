# For korokoro-sim and the tests.
korokoro_module(library EXCEPT find_files.c examples/roll.c PUBLIC round)
target_include_directories(library PUBLIC include)

# For everyone else. Bullet is left with its allocator, so it is never unloaded.
get_target_property(sources library SOURCES)
add_library(korokoro-sim-library SHARED ${sources} find_files.c)
target_include_directories(korokoro-sim-library PRIVATE include ..)
target_link_libraries(korokoro-sim-library PRIVATE round)
if(CMAKE_SYSTEM_NAME STREQUAL Linux)
  target_link_options(korokoro-sim-library PRIVATE LINKER:-z,nodelete LINKER:--exclude-libs,ALL)
endif()
set_target_properties(korokoro-sim-library PROPERTIES OUTPUT_NAME korokoro-sim)
korokoro_library(korokoro-sim-library korokoro-sim include/korokoro_sim.h game)
install(DIRECTORY examples DESTINATION share/doc/korokoro COMPONENT game)
