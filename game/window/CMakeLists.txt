korokoro_require(SDL2 sdl2>=2.0.22)
korokoro_require(EPOXY epoxy)
korokoro_require(PNG libpng)
korokoro_module(window
  SOURCES snapshot.c window.c
  PUBLIC base PkgConfig::SDL2
  PRIVATE PkgConfig::EPOXY PkgConfig::PNG)
