korokoro_require(ZIP libzip)

# The editor's work with no window, which the tests and the benchmark use too.
file(GLOB editing_sources CONFIGURE_DEPENDS edit/*.c)
add_library(level_editing STATIC ${editing_sources})
target_include_directories(level_editing PUBLIC .)
target_link_libraries(level_editing PUBLIC view)

file(GLOB sources CONFIGURE_DEPENDS *.c editor/*.c)
list(FILTER sources EXCLUDE REGEX "/main\\.c$")
add_library(level_tools STATIC ${sources})
target_link_libraries(level_tools PUBLIC level_editing PRIVATE PkgConfig::ZIP)

add_executable(korokoro-level main.c)
target_link_libraries(korokoro-level PRIVATE level_tools)
korokoro_program(korokoro-level game)
