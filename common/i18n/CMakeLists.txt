# Each TAG.po is a language. They are compiled into the programs, so none can be missing.
find_program(MSGFMT msgfmt REQUIRED)
file(GLOB catalogues CONFIGURE_DEPENDS *.po)
set(tags en)
foreach(catalogue ${catalogues})
  get_filename_component(tag ${catalogue} NAME_WE)
  list(APPEND tags ${tag})
endforeach()
list(LENGTH tags count)
list(JOIN tags " " spaced_tags)

add_custom_command(OUTPUT catalogues.c VERBATIM DEPENDS ${catalogues} embed.cmake
  COMMAND "${CMAKE_COMMAND}" "-DMSGFMT=${MSGFMT}" "-DCATALOGUES=${catalogues}"
          -P "${CMAKE_CURRENT_SOURCE_DIR}/embed.cmake")

korokoro_module(i18n PUBLIC core)
target_sources(i18n PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/catalogues.c")
target_compile_definitions(i18n PUBLIC I18N_COUNT=${count} I18N_TAGS="${spaced_tags}")
