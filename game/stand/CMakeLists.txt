korokoro_module(stand SOURCES stand.h PUBLIC names)
set_target_properties(stand PROPERTIES LINKER_LANGUAGE C)
