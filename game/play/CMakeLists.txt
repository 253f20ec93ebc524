korokoro_require(SDL2 sdl2>=2.0.22)
korokoro_module(play PUBLIC round rules PkgConfig::SDL2)
