korokoro_require(ENET libenet)
korokoro_module(client
  SOURCES client.c line.c search.c
  PUBLIC wire
  PRIVATE PkgConfig::ENET)
