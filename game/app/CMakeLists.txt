korokoro_module(app EXCEPT main.c PUBLIC stand PRIVATE PkgConfig::OPENSSL)
add_executable(korokoro main.c)
target_link_libraries(korokoro PRIVATE app)
korokoro_program(korokoro game)
