korokoro_require(STB stb)
korokoro_module(level
  SOURCES catalog.c collider.c fields.c kind.c level.c mesh.c name_table.c outline.c palette.c
          part.c pattern.c placement.c shape.c spline.c tessellate.c texture.c
  PUBLIC space json
  PRIVATE PkgConfig::STB)
