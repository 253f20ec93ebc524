korokoro_module(round PUBLIC planner)
