# Each scenario is a test of its own. Label "c" runs them under the sanitizers too.
set(failures "${CMAKE_BINARY_DIR}/korokoro-failures")
file(GLOB_RECURSE scenarios CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" *.json)
list(FILTER scenarios EXCLUDE REGEX "\\.level\\.json$")
foreach(file IN LISTS scenarios)
  string(REGEX REPLACE "\\.json$" "" name "${file}")
  add_test(NAME scenario.${name}
           COMMAND korokoro-sim test "${CMAKE_CURRENT_SOURCE_DIR}/${file}" --out "${failures}")
  set_tests_properties(scenario.${name} PROPERTIES LABELS c)
endforeach()

add_test(NAME sweep.short COMMAND korokoro-sim sweep --rooms 16 --seconds 12 --out "${failures}")
add_test(NAME sweep.long
         COMMAND korokoro-sim sweep --seed 100 --rooms 600 --seconds 30 --out "${failures}")
set_tests_properties(sweep.short PROPERTIES LABELS c)
set_tests_properties(sweep.long PROPERTIES LABELS long TIMEOUT 7200)
