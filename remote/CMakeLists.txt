# Builds as part of the game, or with common/ alone: `cmake -S remote -B build-remote`.
if(CMAKE_SOURCE_DIR STREQUAL CMAKE_CURRENT_SOURCE_DIR)
  cmake_minimum_required(VERSION 3.18)
  project(korokoro-remote C)
  include(../common/project.cmake)
  if(KOROKORO_TESTS)
    enable_testing()
  endif()
  add_subdirectory(../common common)
endif()

add_subdirectory(relay)
add_subdirectory(client)
add_subdirectory(example)
add_subdirectory(app)
add_subdirectory(mock)
# The game has a copy of its own, so that neither package needs the other.
korokoro_share("${CMAKE_CURRENT_SOURCE_DIR}/web" mock-web remote)
install(FILES ../LICENSE ../NOTICE ../docs/mock.md ../docs/mock-card.png ../docs/protocol.md
              ../docs/remote.md example/roll.c
        DESTINATION share/doc/korokoro-remote COMPONENT remote OPTIONAL)

if(KOROKORO_TESTS)
  add_subdirectory(tests)
endif()
