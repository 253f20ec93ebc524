korokoro_require(JSON_C json-c)
find_package(Iconv REQUIRED)
korokoro_module(json
  SOURCES document.c draft.c node.c prepare.c timeline.c writer.c
  PUBLIC base
  PRIVATE PkgConfig::JSON_C Iconv::Iconv)
