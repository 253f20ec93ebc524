add_executable(korokoro arguments.c desk.c homing.c kiosk.c loop.c main.c reloading.c)
target_link_libraries(korokoro PRIVATE attendant devices doctor keeper screens watch window)
korokoro_program(korokoro game)
