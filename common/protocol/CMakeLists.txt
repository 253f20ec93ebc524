option(KOROKORO_ISAL "Deflate frames with ISA-L, where it is installed" ON)

korokoro_require(PNG libpng)
korokoro_module(protocol PUBLIC core PRIVATE PkgConfig::PNG)

if(KOROKORO_ISAL)
  pkg_check_modules(ISAL IMPORTED_TARGET GLOBAL libisal)
endif()
if(KOROKORO_ISAL AND ISAL_FOUND)
  target_compile_definitions(protocol PRIVATE KOROKORO_HAVE_ISAL)
  target_link_libraries(protocol PRIVATE PkgConfig::ISAL)
else()
  message(STATUS "Without ISA-L: libpng alone encodes the phone's pictures, more slowly")
endif()
