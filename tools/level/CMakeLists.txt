add_executable(korokoro-level
  chart.c check.c findings.c gallery.c info.c ladder.c list.c main.c map.c offscreen_canvas.c phrase.c posing.c preview.c
  report_json.c report_text.c runs.c search.c sheet.c subject.c tune.c view.c view_deck.c view_draw.c
  view_input.c view_lens.c view_panels.c wording.c)
target_link_libraries(korokoro-level PRIVATE view)
korokoro_program(korokoro-level game)
