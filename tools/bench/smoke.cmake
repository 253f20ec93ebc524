# Checks the form of the benchmark's output, and nothing about speed. It is a CMake script so that
# it also runs where only the simulation is built.
execute_process(COMMAND "${BENCH}" attached --json RESULT_VARIABLE status OUTPUT_VARIABLE output)
set(positive "(0\\.0*)?[1-9][0-9.]*")
string(CONCAT row "{\"name\":\"attached\\.[a-z0-9_]+\",\"unit\":\"us\",\"ours\":${positive},"
                  "\"baseline\":${positive},\"ratio\":${positive},\"against\":\"[^\"]+\""
                  "(,\"met\":(true|false))?}")
string(REGEX REPLACE "${row}" "row" outline "${output}")
if(NOT status EQUAL 0 OR NOT outline STREQUAL "[row,row,row,row]\n")
  message(FATAL_ERROR "expected four rows and status 0, but got ${status} and: ${output}")
endif()

execute_process(COMMAND "${BENCH}" tock RESULT_VARIABLE status ERROR_VARIABLE reason)
if(NOT status EQUAL 2 OR NOT reason MATCHES "\"tock\".*tick")
  message(FATAL_ERROR "expected a refusal that lists the names, but got ${status} and: ${reason}")
endif()
