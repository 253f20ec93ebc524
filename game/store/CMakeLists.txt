korokoro_module(store SOURCES store.h PUBLIC base)
set_target_properties(store PROPERTIES LINKER_LANGUAGE C)
