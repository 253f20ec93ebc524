korokoro_require(UTF8PROC libutf8proc)
korokoro_module(names
  SOURCES block_list.c invent.c reading.c tidy.c
  PUBLIC wire
  PRIVATE PkgConfig::UTF8PROC)
