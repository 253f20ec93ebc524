korokoro_require(PNG libpng)

korokoro_require(QHULL qhull_r)
find_package(meshoptimizer CONFIG REQUIRED)
if(meshoptimizer_VERSION VERSION_LESS 0.18)
  message(FATAL_ERROR "Korokoro needs meshoptimizer>=0.18, and this is ${meshoptimizer_VERSION}")
endif()

korokoro_module(level
  SOURCES catalog.c collider.c faces.c feature.c fields.c kind.c level.c lineage.c mesh.c name_table.c
          outline.c palette.c part.c pattern.c placement.c shape.c spline.c tessellate.c texture.c
          trim.c
          fitting.c circuit.c habit.c logo.c skeleton.c stencil.c wares.c
  PUBLIC space json model
  PRIVATE PkgConfig::PNG)

# Kinds from model files.
target_sources(level PRIVATE casting.c details.c hull.c joints.c model_kind.c model_shelf.c
               rigging.c shelling.c)
target_link_libraries(level PRIVATE PkgConfig::QHULL meshoptimizer::meshoptimizer)

# Scenes as levels.
target_sources(level PRIVATE guess.c guess_start.c scene.c scene_kinds.c scene_objects.c
               scene_paint.c scene_pieces.c scene_properties.c scene_values.c)
