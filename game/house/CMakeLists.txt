korokoro_module(house SOURCES amendments.c house_rules.c wifi_code.c PUBLIC base)
