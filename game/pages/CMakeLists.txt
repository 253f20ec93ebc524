korokoro_require(OPENSSL openssl>=3)
korokoro_module(pages
  SOURCES guard.c pages.c passes.c pin.c private_file.c reply.c site.c
  PUBLIC host house json level names stand store
  PRIVATE PkgConfig::OPENSSL)
