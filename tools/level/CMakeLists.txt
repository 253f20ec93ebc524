add_executable(korokoro-level
  chart.c check.c easel.c findings.c ladder.c main.c map.c phrase.c preview.c report_json.c
  report_text.c runs.c search.c sheet.c tune.c wording.c)
target_link_libraries(korokoro-level PRIVATE record render window)
