korokoro_module(pages SOURCES pages.h PUBLIC host house names stand store level)
set_target_properties(pages PROPERTIES LINKER_LANGUAGE C)
