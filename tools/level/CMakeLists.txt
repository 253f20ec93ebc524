add_executable(korokoro-level
  chart.c check.c easel.c findings.c ladder.c main.c map.c phrase.c preview.c report_json.c
  report_text.c runs.c search.c sheet.c tune.c wording.c
  gallery.c posing.c subject.c view.c view_deck.c view_draw.c view_input.c view_lens.c view_panels.c)
target_link_libraries(korokoro-level PRIVATE record render watch window)
