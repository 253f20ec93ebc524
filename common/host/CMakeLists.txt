korokoro_require(ENET libenet)
korokoro_require(WEBSOCKETS libwebsockets>=4.1)
korokoro_require(OPENSSL openssl>=3)
korokoro_module(host
  SOURCES addresses.c arrivals.c beacon.c browser.c certificate.c crowd.c encoder.c errands.c gate.c
          glimpses.c host.c inbox.c lookout.c native.c network.c packer.c phone.c phones.c
          quantise.c requests.c scale.c seating.c stream.c throttle.c web.c websocket.c
          worker.c
  PUBLIC wire base
  PRIVATE PkgConfig::ENET PkgConfig::WEBSOCKETS PkgConfig::OPENSSL Threads::Threads)
