korokoro_module(relay PUBLIC core)
