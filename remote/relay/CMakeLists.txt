korokoro_module(relay
  SOURCES datagrams.c path.c relay.c sockets.c streams.c
  PUBLIC base
  PRIVATE Threads::Threads)
