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

korokoro_require(QHULL qhull_r)
find_package(meshoptimizer CONFIG REQUIRED)

korokoro_module(level
  SOURCES catalog.c collider.c faces.c fields.c kind.c level.c lineage.c mesh.c name_table.c
          outline.c palette.c part.c pattern.c placement.c shape.c spline.c tessellate.c texture.c
          trim.c
  PUBLIC space json model
  PRIVATE stb_image)

# Kinds from model files.
target_sources(level PRIVATE casting.c details.c hull.c joints.c model_kind.c model_shelf.c
               rigging.c shelling.c)
target_link_libraries(level PRIVATE PkgConfig::QHULL meshoptimizer::meshoptimizer)
