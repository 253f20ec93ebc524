korokoro_module(house SOURCES wifi_code.c house_rules.h PUBLIC base)
set_target_properties(house PROPERTIES LINKER_LANGUAGE C)
