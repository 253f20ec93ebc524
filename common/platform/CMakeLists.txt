korokoro_require(UV libuv>=1.44)
# confine.c is built with the importer, so that remote/ alone needs no libseccomp.
korokoro_module(platform EXCEPT confine.c PRIVATE PkgConfig::UV Threads::Threads m ${CMAKE_DL_LIBS})
