add_executable(korokoro arguments.c homing.c loop.c main.c reloading.c)
target_link_libraries(korokoro PRIVATE desk doctor keeper watch)
korokoro_program(korokoro game)
