# Checks and compiles each of CATALOGUES with MSGFMT, and writes their bytes as catalogues.c.
set(arrays "")
set(rows "{\"en\", 0}")
foreach(catalogue ${CATALOGUES})
  get_filename_component(tag ${catalogue} NAME_WE)
  execute_process(COMMAND "${MSGFMT}" --check-format --no-hash -o ${tag}.mo ${catalogue}
                  RESULT_VARIABLE failed)
  if(failed)
    message(FATAL_ERROR "${catalogue} has a fault: see above")
  endif()
  file(READ ${tag}.mo hex HEX)
  string(REGEX REPLACE ".." "0x\\0," bytes "${hex}")
  string(APPEND arrays "static const unsigned char ${tag}[] = {${bytes}};\n")
  string(APPEND rows ", {\"${tag}\", ${tag}}")
endforeach()
file(WRITE catalogues.c
     "#include \"i18n/internal.h\"\n${arrays}const CompiledCatalogue CATALOGUES[] = {${rows}};\n")
