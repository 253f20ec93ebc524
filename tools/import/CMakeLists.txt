# Debian builds stb as a library; other systems ship its headers alone.
pkg_check_modules(STB QUIET IMPORTED_TARGET stb)
if(NOT STB_LINK_LIBRARIES)
  find_path(STB_IMAGE_FOLDER stb_image.h PATH_SUFFIXES stb REQUIRED)
  file(CONFIGURE OUTPUT stb_image.c CONTENT "#define STB_IMAGE_IMPLEMENTATION\n#include <stb_image.h>\n")
  add_library(stb_image STATIC "${CMAKE_CURRENT_BINARY_DIR}/stb_image.c")
  target_include_directories(stb_image SYSTEM PUBLIC "${STB_IMAGE_FOLDER}")
  target_compile_options(stb_image PRIVATE -w)
else()
  add_library(stb_image INTERFACE)
  target_link_libraries(stb_image INTERFACE PkgConfig::STB)
endif()

korokoro_require(ASSIMP assimp)
korokoro_require(JSON_C json-c)
find_package(meshoptimizer CONFIG REQUIRED)

add_executable(korokoro-import
  allowance.c clips.c files.c format.c gltf.c main.c materials.c meshes.c nodes.c picture.c
  properties.c reply.c scene.c upright.c)
target_link_libraries(korokoro-import PRIVATE level_shared stb_image PkgConfig::ASSIMP
                      PkgConfig::JSON_C meshoptimizer::meshoptimizer)
korokoro_program(korokoro-import game)
