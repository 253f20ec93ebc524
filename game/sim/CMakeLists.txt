korokoro_module(sim
  SOURCES ball.c burial.c camera.c crash.c drive.c heap.c input.c pen.c props.c rescue.c round.c
          scatter.c sim.c solids.c sowing.c sticking.c stipple.c strew.c surroundings.c tuning.c
  PUBLIC level physics)
