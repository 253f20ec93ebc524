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
target_link_libraries(korokoro-client PRIVATE PkgConfig::ENET PkgConfig::PNG m)
set_target_properties(korokoro-client PROPERTIES
  C_VISIBILITY_PRESET hidden
  VERSION ${KOROKORO_VERSION}
  SOVERSION 0
  LIBRARY_OUTPUT_DIRECTORY "${CMAKE_BINARY_DIR}/lib")

# The pkg-config file finds the rest from its own place, so it holds for any prefix.
set(pc_folder "${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig")
file(RELATIVE_PATH INCLUDEDIR_FROM_PC_FILE "${pc_folder}" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
configure_file(korokoro-client.pc.in korokoro-client.pc @ONLY)

install(TARGETS korokoro-client COMPONENT client-library)
install(FILES include/korokoro_client.h TYPE INCLUDE COMPONENT client-library)
install(FILES "${CMAKE_CURRENT_BINARY_DIR}/korokoro-client.pc"
        DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig" COMPONENT client-library)
