korokoro_require(SQLITE sqlite3>=3.33)
korokoro_require(UTF8PROC libutf8proc)
korokoro_module(stand
  PUBLIC audio view
  PRIVATE PkgConfig::OPENSSL PkgConfig::QRENCODE PkgConfig::SQLITE PkgConfig::UTF8PROC)
korokoro_share("${CMAKE_CURRENT_SOURCE_DIR}/pages/web" pages game)
