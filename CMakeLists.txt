cmake_minimum_required(VERSION 3.18)
project(korokoro C CXX)
include(common/project.cmake)

if(KOROKORO_TESTS)
  enable_testing()
endif()

add_subdirectory(common)
add_subdirectory(game)
add_subdirectory(remote)
add_subdirectory(tools)
add_custom_target(programs)
add_dependencies(programs korokoro korokoro-sim korokoro-level korokoro-remote korokoro-mock)
korokoro_share("${PROJECT_SOURCE_DIR}/assets" assets)

if(KOROKORO_TESTS)
  add_subdirectory(tests)
endif()
