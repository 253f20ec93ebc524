korokoro_require(EPOXY epoxy)
korokoro_require(SDL2_TTF SDL2_ttf)
korokoro_require(FONTCONFIG fontconfig)
korokoro_module(render
  SOURCES canvas.c footing.c glyphs.c gpu.c lines.c models.c scene.c shadows.c shot.c signpost.c
          studio.c target.c world.c xray.c
  PUBLIC sim
  PRIVATE PkgConfig::EPOXY PkgConfig::SDL2_TTF PkgConfig::FONTCONFIG)
