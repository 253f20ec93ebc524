korokoro_require(ASSIMP assimp)
korokoro_require(JSON_C json-c)
find_package(meshoptimizer CONFIG REQUIRED)

add_executable(korokoro-import
  allowance.c clips.c files.c format.c gltf.c main.c materials.c meshes.c nodes.c picture.c
  properties.c reply.c scene.c)
target_link_libraries(korokoro-import PRIVATE model_shared stb_image PkgConfig::ASSIMP
                      PkgConfig::JSON_C meshoptimizer::meshoptimizer)
