korokoro_module(attendant
  SOURCES attendant.c audience.c billboard.c logbook.c logbook_format.c reception.c scoring.c
          showing.c
  PUBLIC audio pages play screens watch
  PRIVATE json keeper)
