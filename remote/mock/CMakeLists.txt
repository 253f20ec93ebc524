add_executable(korokoro-mock card.c main.c round.c)
target_link_libraries(korokoro-mock PRIVATE host json)
