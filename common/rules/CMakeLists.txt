korokoro_require(CGLM cglm)
korokoro_module(rules PUBLIC server PkgConfig::CGLM)
