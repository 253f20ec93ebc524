add_executable(korokoro-sim main.c)
target_link_libraries(korokoro-sim PRIVATE record)
