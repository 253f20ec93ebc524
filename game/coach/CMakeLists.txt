korokoro_module(coach
  SOURCES ascent.c beeline.c bot.c coach.c course.c faults.c gaze.c guide.c hint.c homeward.c proof.c
          remedies.c route.c struggle.c survey.c terrain.c walker.c
  PUBLIC sim)
