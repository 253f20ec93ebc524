korokoro_require(EPOXY epoxy)
korokoro_require(FONTCONFIG fontconfig)
korokoro_require(FREETYPE freetype2)
korokoro_require(RAQM raqm)
korokoro_module(gfx
  PUBLIC physics PkgConfig::SDL2 PkgConfig::FREETYPE
  PRIVATE PkgConfig::EPOXY PkgConfig::FONTCONFIG PkgConfig::PNG PkgConfig::RAQM)
