# How the build differs on Windows, with MinGW.
file(STRINGS "${CMAKE_CURRENT_LIST_DIR}/definitions.txt" definitions)
add_compile_definitions(${definitions})
# A target that does not link the platform layer sets KOROKORO_PLAIN_LIBC.
set(has_our_libc "$<AND:$<COMPILE_LANGUAGE:C>,$<NOT:$<BOOL:$<TARGET_PROPERTY:KOROKORO_PLAIN_LIBC>>>>")
add_compile_options("$<${has_our_libc}:SHELL:-include \"${CMAKE_CURRENT_LIST_DIR}/libc.h\">")
# GCC checks formats against Microsoft's printf, which is not the one that is used.
add_compile_options($<$<COMPILE_LANGUAGE:C,CXX>:-Wno-format>)
add_link_options(LINKER:--stack,8388608)
enable_language(RC)

# SDL's flags would take over main, and give every program a window.
function(korokoro_keep_own_main library)
  foreach(property INTERFACE_COMPILE_OPTIONS INTERFACE_LINK_OPTIONS INTERFACE_LINK_LIBRARIES)
    get_property(values TARGET ${library} PROPERTY ${property})
    list(FILTER values EXCLUDE REGEX "SDL_main|SDL2main|-mwindows|mingw32(\\.a)?$")
    set_property(TARGET ${library} PROPERTY ${property} ${values})
  endforeach()
endfunction()

# Gives a program its icon, its version and its manifest.
function(korokoro_windows_resources name)
  set(program_folder "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/program")
  string(REPLACE . , version_with_commas ${KOROKORO_VERSION})
  string(REGEX REPLACE "^korokoro$|launcher" Korokoro description ${name})
  configure_file("${program_folder}/program.rc.in" ${name}.rc @ONLY)
  target_sources(${name} PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/${name}.rc")
endfunction()

function(korokoro_windows_program name)
  set(program_folder "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/program")
  korokoro_windows_resources(${name})
  target_sources(${name} PRIVATE "${program_folder}/startup.c")
  target_link_libraries(${name} PRIVATE platform ws2_32)
  target_link_options(${name} PRIVATE LINKER:--wrap=exit)
  if(name STREQUAL korokoro)
    add_executable(launcher "${program_folder}/launcher.c")
    korokoro_windows_resources(launcher)
    set_target_properties(korokoro launcher PROPERTIES WIN32_EXECUTABLE ON)
    install(PROGRAMS $<TARGET_FILE:launcher> DESTINATION . RENAME Korokoro.exe COMPONENT game OPTIONAL)
    install(FILES "${program_folder}/fonts.conf" DESTINATION bin/fonts COMPONENT game)
  endif()
endfunction()
