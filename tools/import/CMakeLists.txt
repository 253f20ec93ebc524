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
korokoro_require(AVIF libavif)
korokoro_require(JSON_C json-c)
korokoro_require(WEBP libwebp)
# Draco's pkg-config file on Debian 13 names a folder that does not exist.
find_path(DRACO_FOLDER draco/compression/decode.h REQUIRED)
find_library(DRACO_LIBRARY draco REQUIRED)
find_package(meshoptimizer CONFIG REQUIRED)

set(system_folder "${KOROKORO_ROOT}/common/platform/$<IF:$<BOOL:${WIN32}>,windows,posix>")
add_library(confine STATIC "${system_folder}/confine.c")
target_link_libraries(confine PUBLIC platform)
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  korokoro_require(SECCOMP libseccomp)
  target_link_libraries(confine PRIVATE PkgConfig::SECCOMP)
endif()

file(GLOB sources CONFIGURE_DEPENDS *.c assimp/*.c gltf/*.c gltf/*.cpp 3mf/*.c)
add_executable(korokoro-import ${sources} "${system_folder}/base64.c")
target_include_directories(korokoro-import PRIVATE "${CMAKE_CURRENT_SOURCE_DIR}")
target_include_directories(korokoro-import SYSTEM PRIVATE "${DRACO_FOLDER}")
target_link_libraries(korokoro-import PRIVATE confine level_shared stb_image PkgConfig::ASSIMP
                      PkgConfig::AVIF PkgConfig::JSON_C PkgConfig::WEBP
                      "${DRACO_LIBRARY}" meshoptimizer::meshoptimizer)

if(WIN32)
  target_link_libraries(korokoro-import PRIVATE crypt32)
endif()

# librsvg cannot be built for Windows from Debian's sources alone.
pkg_check_modules(RSVG QUIET IMPORTED_TARGET librsvg-2.0>=2.52)
if(RSVG_FOUND OR NOT WIN32)
  korokoro_require(RSVG librsvg-2.0>=2.52)
  target_sources(korokoro-import PRIVATE svg/librsvg.c)
  target_link_libraries(korokoro-import PRIVATE PkgConfig::RSVG)
else()
  find_path(NANOSVG_FOLDER nanosvg.h REQUIRED)
  target_sources(korokoro-import PRIVATE svg/nanosvg.c)
  target_include_directories(korokoro-import SYSTEM PRIVATE "${NANOSVG_FOLDER}")
endif()

# Debian has lib3mf 1. Version 2 has another interface, under another name.
pkg_check_modules(LIB3MF QUIET IMPORTED_TARGET lib3MF<2)
if(LIB3MF_FOUND)
  target_sources(korokoro-import PRIVATE 3mf/lib3mf.cpp)
  target_compile_definitions(korokoro-import PRIVATE KOROKORO_LIB3MF)
  if(WIN32) # lib3mf's headers use a type that a lean windows.h leaves out
    set_source_files_properties(3mf/lib3mf.cpp PROPERTIES COMPILE_DEFINITIONS DOUBLE=double)
  endif()
  target_link_libraries(korokoro-import PRIVATE PkgConfig::LIB3MF)
else()
  message(NOTICE "Korokoro: there is no lib3mf 1, so 3MF models will be refused")
endif()
korokoro_program(korokoro-import game)
