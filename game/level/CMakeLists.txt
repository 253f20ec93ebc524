korokoro_require(PNG libpng)

korokoro_require(QHULL qhull_r)
find_package(meshoptimizer CONFIG REQUIRED)
if(meshoptimizer_VERSION VERSION_LESS 0.18)
  message(FATAL_ERROR "Korokoro needs meshoptimizer>=0.18, and this is ${meshoptimizer_VERSION}")
endif()

korokoro_module(level
  EXCEPT model/folders.c model/formats.c
  PUBLIC level_shared i18n
  PRIVATE PkgConfig::PNG PkgConfig::QHULL meshoptimizer::meshoptimizer)
add_dependencies(level korokoro-import)

# What korokoro-import uses too. It cannot link the rest, which is built after it.
add_library(level_shared STATIC model/folders.c model/formats.c)
target_include_directories(level_shared PUBLIC "${CMAKE_BINARY_DIR}/modules/level")
target_link_libraries(level_shared PUBLIC physics)
korokoro_allow_in_shared_library(level_shared)
