korokoro_module(base
  SOURCES arena.c clock.c error.c file.c histogram.c log.c memory.c options.c paths.c random.c
          suggest.c text.c
  PUBLIC m)
target_compile_definitions(base PRIVATE KOROKORO_VERSION="${KOROKORO_VERSION}")
find_package(Iconv REQUIRED)
target_link_libraries(base PRIVATE Iconv::Iconv)
