add_subdirectory(base)
add_subdirectory(json)
add_subdirectory(wire)
add_subdirectory(host)
