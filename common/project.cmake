# Settings and helpers shared by the whole build and by `cmake -S remote`.
include_guard(GLOBAL)

set(KOROKORO_VERSION 0.1.0)
get_filename_component(KOROKORO_ROOT "${CMAKE_CURRENT_LIST_DIR}" DIRECTORY)

option(KOROKORO_TESTS "Build the tests (needs cmocka)" OFF)
option(KOROKORO_WERROR "Treat compiler warnings as errors" OFF)
option(KOROKORO_FUZZ "Link the fuzz targets with libFuzzer (needs Clang)" OFF)
set(KOROKORO_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_C_STANDARD 17)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${CMAKE_BINARY_DIR}/bin")

add_compile_definitions(_DEFAULT_SOURCE _DARWIN_C_SOURCE _XOPEN_SOURCE=700)
# Fused multiply-adds would make results depend on the optimiser, and replays with them.
add_compile_options(-Wall -Wextra -Wshadow -Wformat=2 -Wvla -ffp-contract=off
                    $<$<COMPILE_LANGUAGE:C>:-Wmissing-prototypes>)
if(WIN32)
  include("${KOROKORO_ROOT}/common/platform/windows/build.cmake")
endif()
if(KOROKORO_TESTS)
  add_compile_options($<$<COMPILE_LANGUAGE:C>:-UNDEBUG>) # so that the tests run the assertions
endif()
if(KOROKORO_WERROR)
  add_compile_options(-Werror)
endif()
if(KOROKORO_SANITIZE)
  add_compile_options(-fsanitize=${KOROKORO_SANITIZE} -fno-sanitize-recover=all
                      -fno-omit-frame-pointer -g1)
  add_link_options(-fsanitize=${KOROKORO_SANITIZE})
endif()
if(KOROKORO_FUZZ)
  add_compile_options(-fsanitize=fuzzer-no-link)
endif()

include(GNUInstallDirs)
find_package(PkgConfig REQUIRED)
set(THREADS_PREFER_PTHREAD_FLAG ON)
find_package(Threads REQUIRED)

# Finds a system library by its pkg-config name, as the target PkgConfig::<name>. The package may
# have a least version, as in sdl2>=2.0.22.
function(korokoro_require name package)
  if(NOT TARGET PkgConfig::${name})
    pkg_check_modules(${name} IMPORTED_TARGET GLOBAL ${package})
  endif()
  if(NOT TARGET PkgConfig::${name})
    message(FATAL_ERROR "Korokoro needs ${package}: install its development package")
  endif()
  if(WIN32)
    korokoro_keep_own_main(PkgConfig::${name})
  endif()
endfunction()

# Makes the current folder a library. Its headers are included as "<name>/file.h", and only by
# targets that link it, so an include that breaks the layering fails to compile.
function(korokoro_module name)
  cmake_parse_arguments(PARSE_ARGV 1 MODULE "" "" "EXCEPT;PUBLIC;PRIVATE")
  set(include_root "${CMAKE_BINARY_DIR}/modules/${name}")
  file(MAKE_DIRECTORY "${include_root}")
  file(CREATE_LINK "${CMAKE_CURRENT_SOURCE_DIR}" "${include_root}/${name}" SYMBOLIC)
  file(GLOB_RECURSE sources RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" CONFIGURE_DEPENDS *.c *.cpp)
  list(REMOVE_ITEM sources "" ${MODULE_EXCEPT})
  add_library(${name} STATIC ${sources})
  target_include_directories(${name} PUBLIC "${include_root}")
  target_link_libraries(${name} PUBLIC ${MODULE_PUBLIC} PRIVATE ${MODULE_PRIVATE})
  korokoro_allow_in_shared_library(${name})
endfunction()

# Hidden symbols keep the static library's calls direct, and out of the shared one's interface.
function(korokoro_allow_in_shared_library name)
  set_target_properties(${name} PROPERTIES POSITION_INDEPENDENT_CODE ON
                        C_VISIBILITY_PRESET hidden CXX_VISIBILITY_PRESET hidden)
endfunction()

# Puts a data folder where paths_shared() looks for it: share/korokoro/<name>, beside bin/.
function(korokoro_share folder name component)
  file(MAKE_DIRECTORY "${CMAKE_BINARY_DIR}/share/korokoro")
  file(CREATE_LINK "${folder}" "${CMAKE_BINARY_DIR}/share/korokoro/${name}" SYMBOLIC)
  install(DIRECTORY "${folder}/" DESTINATION share/korokoro/${name} COMPONENT ${component})
endfunction()

# Installs a program of this folder, with shell completion and a manual page made from its --help.
# One that has not been built is left out.
function(korokoro_program name component)
  install(TARGETS ${name} DESTINATION bin COMPONENT ${component} OPTIONAL)
  if(WIN32)
    korokoro_windows_program(${name})
  endif()
  if(WIN32 OR CMAKE_CROSSCOMPILING)
    return()
  endif()
  set(install_folder "${KOROKORO_ROOT}/common/install")
  set(page "${CMAKE_BINARY_DIR}/man/${name}.1")
  add_custom_command(TARGET ${name} POST_BUILD VERBATIM
    COMMAND "${CMAKE_COMMAND}" "-DPROGRAM=$<TARGET_FILE:${name}>" "-DPAGE=${page}"
            -DVERSION=${KOROKORO_VERSION} -P "${install_folder}/manual-page.cmake")
  install(FILES "${page}" DESTINATION "${CMAKE_INSTALL_MANDIR}/man1" COMPONENT ${component} OPTIONAL)
  install(FILES "${install_folder}/completion.bash" DESTINATION share/bash-completion/completions
          RENAME ${name} COMPONENT ${component})
endfunction()

# Installs a shared library of this folder with its header, and a pkg-config file from <name>.pc.in.
# That finds the rest from its own place, so it holds for any prefix.
function(korokoro_library target name header component)
  set_target_properties(${target} PROPERTIES
    C_VISIBILITY_PRESET hidden
    VERSION ${KOROKORO_VERSION}
    SOVERSION 0
    LIBRARY_OUTPUT_DIRECTORY "${CMAKE_BINARY_DIR}/lib")
  set(pc_folder "${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig")
  file(RELATIVE_PATH INCLUDEDIR_FROM_PC_FILE "${pc_folder}" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
  configure_file(${name}.pc.in ${name}.pc @ONLY)
  install(TARGETS ${target} COMPONENT ${component})
  install(FILES ${header} TYPE INCLUDE COMPONENT ${component})
  install(FILES "${CMAKE_CURRENT_BINARY_DIR}/${name}.pc"
          DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig" COMPONENT ${component})
endfunction()

# Builds test_<name>.c in the current folder as a cmocka program, linked with the other arguments.
function(korokoro_unit_test path)
  get_filename_component(name ${path} NAME)
  string(REGEX REPLACE "[^/]+$" "" folder ${path})
  korokoro_require(CMOCKA cmocka)
  add_executable(test_${name} ${folder}test_${name}.c)
  target_link_libraries(test_${name} PRIVATE ${ARGN} PkgConfig::CMOCKA)
  # One level below the build's root, like bin/, so that tests find share/ the same way.
  set_target_properties(test_${name} PROPERTIES
                        RUNTIME_OUTPUT_DIRECTORY "${CMAKE_BINARY_DIR}/test-bin")
  add_test(NAME unit.${name} COMMAND test_${name})
  set_tests_properties(unit.${name} PROPERTIES LABELS c TIMEOUT 300)
endfunction()

# Runs <name>.test.js in the current folder. Node is looked for only then, so that its absence is a
# failure and not a silent skip.
function(korokoro_node_test group name label)
  add_test(NAME ${group}.${name} COMMAND node "${CMAKE_CURRENT_SOURCE_DIR}/${name}.test.js")
  set_tests_properties(${group}.${name} PROPERTIES LABELS ${label} TIMEOUT 400
                       ENVIRONMENT "KOROKORO_BIN=${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
endfunction()
