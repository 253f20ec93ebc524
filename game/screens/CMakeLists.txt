korokoro_require(QRENCODE libqrencode)
korokoro_module(screens
  SOURCES advice.c attract.c call.c coaching.c finale.c hud.c inspector.c invitation.c lobby.c
          notices.c
          particles.c panes.c party.c picture.c cheers.c pause.c placards.c primer.c qr.c result.c roster.c screens.c title.c turn.c widgets.c
  PUBLIC play stand render
  PRIVATE house PkgConfig::QRENCODE)
