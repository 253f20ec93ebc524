korokoro_module(model SOURCES model_file.h image.h PUBLIC rig base)
set_target_properties(model PROPERTIES LINKER_LANGUAGE C)
