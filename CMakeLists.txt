cmake_minimum_required(VERSION 3.18)
project(korokoro C CXX)
include(common/project.cmake)

option(KOROKORO_SIM_ONLY "Build only korokoro-sim and its suite: no SDL, OpenGL or network" OFF)

if(KOROKORO_TESTS)
  enable_testing()
endif()

add_subdirectory(common)
add_subdirectory(game)
if(NOT KOROKORO_SIM_ONLY)
  add_subdirectory(remote)
endif()
add_subdirectory(tools)

# What tools/play builds: everything but the tests and the benchmark.
add_custom_target(programs DEPENDS korokoro-import korokoro-sim korokoro-sim-library)
if(NOT KOROKORO_SIM_ONLY)
  add_dependencies(programs korokoro korokoro-level korokoro-remote korokoro-mock korokoro-client)
  korokoro_share("${PROJECT_SOURCE_DIR}/remote/web" web game)
  include(packaging/packages.cmake)
endif()
korokoro_share("${PROJECT_SOURCE_DIR}/assets" assets game)
install(FILES LICENSE NOTICE README.md CHANGELOG.md DESTINATION share/doc/korokoro COMPONENT game)
install(DIRECTORY docs DESTINATION share/doc/korokoro COMPONENT game)

if(KOROKORO_TESTS)
  add_subdirectory(tests)
endif()
