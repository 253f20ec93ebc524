korokoro_require(QRENCODE libqrencode)
korokoro_module(screens
  SOURCES advice.c coaching.c hud.c inspector.c invitation.c pause.c primer.c result.c screens.c
          title.c widgets.c
  PUBLIC play stand render
  PRIVATE PkgConfig::QRENCODE)
