korokoro_require(CGLM cglm)
korokoro_module(space SOURCES bounds.c PUBLIC base PkgConfig::CGLM)
