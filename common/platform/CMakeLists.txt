korokoro_require(UV libuv>=1.44)

# confine.c and base64.c are built with the importer, so that remote/ needs no libseccomp or GLib.
if(WIN32)
  file(GLOB others RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" posix/*.c windows/program/*.c)
  korokoro_module(platform EXCEPT ${others} windows/confine.c windows/base64.c
                  PRIVATE PkgConfig::UV Threads::Threads iphlpapi psapi ws2_32)
else()
  find_package(Iconv REQUIRED)
  file(GLOB_RECURSE others RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" windows/*.c)
  korokoro_module(platform EXCEPT ${others} posix/confine.c posix/base64.c
                  PRIVATE PkgConfig::UV Threads::Threads Iconv::Iconv m ${CMAKE_DL_LIBS})
endif()
