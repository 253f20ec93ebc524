korokoro_module(sim
  SOURCES ball.c burial.c camera.c crash.c drive.c elements.c gifts.c heap.c input.c pen.c
          props.c pusher.c rescue.c rivals.c
          round.c rovers.c scatter.c sim.c solids.c sowing.c sticking.c stipple.c strew.c strolls.c
          surroundings.c tuning.c
  PUBLIC level physics)
