add_executable(korokoro desk.c loop.c main.c settings.c)
target_link_libraries(korokoro PRIVATE devices screens window)
