add_executable(korokoro-level
  check.c findings.c main.c phrase.c preview.c report_json.c report_text.c runs.c sheet.c wording.c)
target_link_libraries(korokoro-level PRIVATE record render window)
