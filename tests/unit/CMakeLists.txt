korokoro_unit_test(room sim)
target_sources(test_room PRIVATE forager.c)
