korokoro_unit_test(room sim)
