find_package(Iconv REQUIRED)
korokoro_require(INIH inih)
korokoro_module(base
  SOURCES arena.c clock.c error.c file.c histogram.c ini_file.c log.c memory.c option_file.c
          option_values.c options.c paths.c random.c saves.c suggest.c text.c
  PUBLIC m
  PRIVATE Iconv::Iconv PkgConfig::INIH Threads::Threads)
target_compile_definitions(base PRIVATE KOROKORO_VERSION="${KOROKORO_VERSION}")
