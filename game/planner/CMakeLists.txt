korokoro_module(planner PUBLIC sim)
