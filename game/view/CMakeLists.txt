korokoro_require(QRENCODE libqrencode)
korokoro_module(view PUBLIC gfx play PRIVATE PkgConfig::QRENCODE)
