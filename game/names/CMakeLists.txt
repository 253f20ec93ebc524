korokoro_module(names SOURCES names.h PUBLIC wire)
set_target_properties(names PROPERTIES LINKER_LANGUAGE C)
