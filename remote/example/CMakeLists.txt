# Built here so that it is checked with the rest; its first lines say how to build it by itself.
add_executable(example-roll roll.c)
target_link_libraries(example-roll PRIVATE korokoro-client)
set_target_properties(example-roll PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
set_target_properties(example-roll PROPERTIES KOROKORO_PLAIN_LIBC ON)
