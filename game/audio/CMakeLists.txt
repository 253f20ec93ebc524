korokoro_module(audio SOURCES audio.h PUBLIC sim)
set_target_properties(audio PROPERTIES LINKER_LANGUAGE C)
