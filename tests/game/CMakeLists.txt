korokoro_node_test(game remote process)
korokoro_node_test(game refusals process)
korokoro_node_test(game window process)
korokoro_node_test(game page browser)
