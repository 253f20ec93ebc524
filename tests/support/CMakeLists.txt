korokoro_require(CMOCKA cmocka)
add_library(test_support STATIC census.c cylinder.c glb.c importing.c overhear.c png_bytes.c quoted.c
            rooms.c rounds.c scratch.c sketch.c soup.c staging.c)
target_include_directories(test_support PUBLIC .)
target_link_libraries(test_support PUBLIC round PkgConfig::CMOCKA PkgConfig::PNG)
target_compile_definitions(test_support PUBLIC SOURCE_ROOT="${KOROKORO_ROOT}")

if(NOT KOROKORO_SIM_ONLY)
  add_library(test_game_support STATIC crowd.c playing.c scoring.c website.c)
  target_link_libraries(test_game_support
    PUBLIC test_support stand PkgConfig::EPOXY PkgConfig::OPENSSL PkgConfig::SQLITE)
endif()
