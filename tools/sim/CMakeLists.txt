add_executable(korokoro-sim main.c run.c)
target_link_libraries(korokoro-sim PRIVATE record)
