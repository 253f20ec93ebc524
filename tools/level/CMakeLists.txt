add_executable(korokoro-level main.c sheet.c)
target_link_libraries(korokoro-level PRIVATE render window)
