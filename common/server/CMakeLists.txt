korokoro_require(ENET libenet)
korokoro_require(WEBSOCKETS libwebsockets>=4.1)
korokoro_require(OPENSSL openssl>=3)
korokoro_module(server
  PUBLIC protocol i18n
  PRIVATE PkgConfig::ENET PkgConfig::WEBSOCKETS PkgConfig::OPENSSL)
