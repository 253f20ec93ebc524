add_executable(korokoro arguments.c desk.c loop.c main.c)
target_link_libraries(korokoro PRIVATE devices doctor screens window)
