korokoro_require(SDL2 sdl2>=2.0.22)
korokoro_require(SDL2_TTF SDL2_ttf>=2.0.18)
korokoro_require(FONTCONFIG fontconfig)
# All but main, so that a test can drive it.
korokoro_module(remote
  SOURCES booth.c chime.c controls.c easel.c hud.c label.c layout.c menu.c paint.c rumble.c script.c seat_file.c
          session.c sheet.c sheet_view.c thumbs.c visit.c window.c
  PUBLIC client json PkgConfig::SDL2 PkgConfig::SDL2_TTF
  PRIVATE PkgConfig::FONTCONFIG)
add_executable(korokoro-remote main.c)
target_link_libraries(korokoro-remote PRIVATE remote)
korokoro_program(korokoro-remote remote)
