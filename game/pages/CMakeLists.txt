korokoro_require(OPENSSL openssl>=3)
korokoro_require(QRENCODE libqrencode)
korokoro_module(pages
  SOURCES board.c boards.c drawings.c subprocess.c exports.c guard.c insights.c level_names.c orders.c overview.c pages.c
          passes.c pin.c plan_loader.c query.c renaming.c reply.c rulebook.c shelf.c sign.c site.c verdict.c
  PUBLIC doodle host house json level names record stand store
  PRIVATE PkgConfig::OPENSSL PkgConfig::QRENCODE)
korokoro_share("${CMAKE_CURRENT_SOURCE_DIR}/web" pages game)
