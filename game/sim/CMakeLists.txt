korokoro_module(sim
  SOURCES ball.c burial.c camera.c crash.c drive.c heap.c input.c pen.c props.c pusher.c rescue.c
          round.c rovers.c scatter.c sim.c solids.c sowing.c sticking.c stipple.c strew.c strolls.c
          surroundings.c tuning.c
  PUBLIC level physics)
