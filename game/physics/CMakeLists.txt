# Double precision keeps small round props from wandering on large scenery.
option(KOROKORO_BULLET_DOUBLE "Use Bullet's double-precision build where there is one" ON)
if(KOROKORO_BULLET_DOUBLE)
  pkg_check_modules(BULLET QUIET IMPORTED_TARGET GLOBAL bullet-float64)
endif()
korokoro_require(BULLET bullet)
if(BULLET_CFLAGS MATCHES BT_USE_DOUBLE_PRECISION)
  message(NOTICE "Building with Bullet ${BULLET_VERSION} in double precision")
else()
  message(NOTICE "Building with Bullet ${BULLET_VERSION} in single precision: replays made in "
                 "double precision will diverge")
endif()

korokoro_require(CGLM cglm)
korokoro_module(physics EXCEPT plain.cpp PUBLIC core PkgConfig::CGLM PRIVATE PkgConfig::BULLET)

if(NOT CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64|amd64)$")
  find_path(SIMDE_FOLDER simde/x86/sse2.h REQUIRED)
  target_include_directories(physics PUBLIC sse)
  target_include_directories(physics SYSTEM PUBLIC "${SIMDE_FOLDER}")
endif()

# The benchmark's baseline, which the game does not link.
add_library(physics_plain STATIC plain.cpp)
target_link_libraries(physics_plain PUBLIC physics PRIVATE PkgConfig::BULLET)
