korokoro_require(SQLITE sqlite3>=3.33)
korokoro_module(stand
  PUBLIC audio view
  PRIVATE PkgConfig::OPENSSL PkgConfig::QRENCODE PkgConfig::SQLITE)
korokoro_share("${CMAKE_CURRENT_SOURCE_DIR}/pages/web" pages game)
