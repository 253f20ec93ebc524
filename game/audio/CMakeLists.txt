korokoro_require(SDL2_MIXER SDL2_mixer)
# Debian's flags for it include ncurses' own _XOPEN_SOURCE, which clashes with ours.
set_target_properties(PkgConfig::SDL2_MIXER PROPERTIES INTERFACE_COMPILE_OPTIONS "")
korokoro_module(audio PUBLIC sim PRIVATE PkgConfig::SDL2_MIXER)
