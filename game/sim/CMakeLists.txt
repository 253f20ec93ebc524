korokoro_module(sim PUBLIC level)
