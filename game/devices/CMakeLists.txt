korokoro_require(SDL2 sdl2>=2.0.22)
korokoro_module(devices SOURCES keys.c mouse.c pads.c PUBLIC play PkgConfig::SDL2)
