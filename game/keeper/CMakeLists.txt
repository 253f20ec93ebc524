korokoro_module(keeper SOURCES keeper.h PUBLIC base)
set_target_properties(keeper PROPERTIES LINKER_LANGUAGE C)
