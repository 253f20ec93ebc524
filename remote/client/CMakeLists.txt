korokoro_require(ENET libenet)
korokoro_require(PNG libpng)
set(sources client.c download.c frames.c health.c korokoro_client.c line.c search.c wishes.c)

# For the project's own programs and tests.
korokoro_module(client PUBLIC protocol PRIVATE PkgConfig::ENET PkgConfig::PNG)
target_include_directories(client PUBLIC include)

# For everyone else: the same, with only what it needs of common/, and only its header's symbols.
set(common_sources platform/clock.c core/error.c core/log.c core/memory.c protocol/codec.c
                   protocol/discovery.c)
list(TRANSFORM common_sources PREPEND "${KOROKORO_ROOT}/common/")
add_library(korokoro-client SHARED ${sources} ${common_sources})
target_include_directories(korokoro-client PUBLIC include PRIVATE .. "${KOROKORO_ROOT}/common")
target_link_libraries(korokoro-client PRIVATE PkgConfig::ENET PkgConfig::PNG m Threads::Threads)
set_target_properties(korokoro-client PROPERTIES KOROKORO_PLAIN_LIBC ON)
korokoro_library(korokoro-client korokoro-client include/korokoro_client.h client-library)
