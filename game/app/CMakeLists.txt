add_executable(korokoro arguments.c desk.c kiosk.c loop.c main.c)
target_link_libraries(korokoro PRIVATE attendant devices doctor keeper screens window)
