# Writes PAGE, the manual page of PROGRAM, from its --help and that of each of its commands.
cmake_minimum_required(VERSION 3.18)
get_filename_component(name "${PROGRAM}" NAME)

function(read_help result)
  execute_process(COMMAND "${PROGRAM}" ${ARGN} --help OUTPUT_VARIABLE help RESULT_VARIABLE status)
  if(NOT status EQUAL 0)
    message(FATAL_ERROR "${name} ${ARGN} --help failed")
  endif()
  set(${result} "${help}" PARENT_SCOPE)
endfunction()

# An indented line is a term and its meaning, with two spaces or more between them.
function(to_roff result text)
  string(REPLACE "\\" "\\e" text "${text}")
  string(REPLACE "-" "\\-" text "${text}")
  string(REGEX REPLACE "\n([.'])" "\n\\\\&\\1" text "${text}")
  string(REGEX REPLACE "\n  ([^ \n]+( [^ \n]+)*)(  +|\n +)" "\n.TP\n\\\\fB\\1\\\\fR\n" text "${text}")
  string(REGEX REPLACE "\n +" "\n" text "${text}")
  string(REGEX REPLACE "\n\n+" "\n.PP\n" text "${text}")
  set(${result} "${text}" PARENT_SCOPE)
endfunction()

read_help(help)
string(REGEX MATCH "^Usage: ([^\n]*)\n\n([^.:\n]*)" opening "${help}")
set(usage "${CMAKE_MATCH_1}")
set(purpose "${CMAKE_MATCH_2}")
string(REGEX REPLACE "^Usage: [^\n]*\n\n" "" body "${help}")
to_roff(page "${name} - ${purpose}")
to_roff(usage "${usage}")
to_roff(body "${body}")
string(REPLACE ".PP\nOptions:" ".SH OPTIONS" body "${body}")
string(TOUPPER "${name}" title)
set(page ".TH ${title} 1 \"\" \"Korokoro ${VERSION}\"\n.SH NAME\n${page}\n.SH SYNOPSIS\n${usage}\n")
string(APPEND page ".SH DESCRIPTION\n${body}")

string(REGEX MATCHALL "\n  ${name} [a-z]+" commands "${help}")
list(TRANSFORM commands REPLACE ".* " "")
foreach(command IN LISTS commands)
  read_help(help ${command})
  to_roff(body "${help}")
  string(APPEND page ".SH \"${name} ${command}\"\n${body}")
endforeach()

string(APPEND page [[
.SH EXIT STATUS
0 where all is well, 1 where a check or a connection failed, and 2 for bad usage or a bad file.
.SH SEE ALSO
The manual is in share/doc/korokoro or share/doc/korokoro\-remote, beside the folder of programs.
]])
file(WRITE "${PAGE}" "${page}")
