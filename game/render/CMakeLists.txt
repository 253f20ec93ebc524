korokoro_require(EPOXY epoxy)
korokoro_require(FONTCONFIG fontconfig)
korokoro_require(FREETYPE freetype2)
korokoro_require(RAQM raqm)
korokoro_module(render
  SOURCES canvas.c fonts.c footing.c glyphs.c gpu.c lines.c models.c scene.c shadows.c shot.c
          signpost.c specks.c studio.c target.c typeset.c world.c xray.c
          acting.c auras.c cutouts.c banner.c branding.c closed.c figurines.c instance.c offscreen.c palettes.c
          passes.c posters.c print.c
  PUBLIC sim PkgConfig::FREETYPE
  PRIVATE PkgConfig::EPOXY PkgConfig::FONTCONFIG PkgConfig::RAQM)
