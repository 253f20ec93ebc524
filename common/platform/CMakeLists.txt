korokoro_require(UV libuv>=1.44)
korokoro_module(platform PRIVATE PkgConfig::UV Threads::Threads m)
