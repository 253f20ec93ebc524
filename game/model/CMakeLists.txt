korokoro_module(model SOURCES image.c importer.c model_file.c parcel.c PUBLIC model_shared)
add_dependencies(model korokoro-import)

# What korokoro-import itself needs of this folder.
add_library(model_shared STATIC folders.c)
target_include_directories(model_shared PUBLIC "${CMAKE_BINARY_DIR}/modules/model")
target_link_libraries(model_shared PUBLIC rig base)
