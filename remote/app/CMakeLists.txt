korokoro_require(SDL2 sdl2)
korokoro_require(SDL2_TTF SDL2_ttf)
korokoro_require(FONTCONFIG fontconfig)
add_executable(korokoro-remote
  controls.c finger.c hud.c label.c main.c script.c session.c window.c)
target_link_libraries(korokoro-remote
  PRIVATE client json PkgConfig::SDL2 PkgConfig::SDL2_TTF PkgConfig::FONTCONFIG)
