korokoro_module(rig SOURCES rig.h PUBLIC space base)
set_target_properties(rig PROPERTIES LINKER_LANGUAGE C)
