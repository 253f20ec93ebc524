korokoro_module(relay PUBLIC core PRIVATE Threads::Threads)
