add_subdirectory(space)
add_subdirectory(level)
add_subdirectory(window)
add_subdirectory(render)
