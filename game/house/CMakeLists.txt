korokoro_module(house SOURCES house_rules.h PUBLIC base)
set_target_properties(house PROPERTIES LINKER_LANGUAGE C)
