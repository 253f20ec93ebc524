korokoro_require(SDL2 sdl2>=2.0.22)
korokoro_require(SDL2_TTF SDL2_ttf>=2.0.18)
korokoro_require(FONTCONFIG fontconfig)
# All but main, so that a test can drive it.
korokoro_module(remote
  EXCEPT main.c
  PUBLIC client i18n PkgConfig::SDL2 PkgConfig::SDL2_TTF
  PRIVATE PkgConfig::FONTCONFIG)
add_executable(korokoro-remote main.c)
target_link_libraries(korokoro-remote PRIVATE remote)
korokoro_program(korokoro-remote remote)
