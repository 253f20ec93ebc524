korokoro_require(QRENCODE libqrencode)
korokoro_module(view PUBLIC gfx play stand PRIVATE PkgConfig::EPOXY PkgConfig::QRENCODE)
