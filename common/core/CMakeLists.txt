korokoro_require(JSON_C json-c)
korokoro_require(UTF8PROC libutf8proc)
korokoro_module(core PUBLIC platform m PkgConfig::UTF8PROC PRIVATE PkgConfig::JSON_C)
target_compile_definitions(core PRIVATE KOROKORO_VERSION="${KOROKORO_VERSION}")
