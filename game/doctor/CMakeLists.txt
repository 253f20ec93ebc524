korokoro_require(JSON_C json-c)
korokoro_module(doctor
  SOURCES doctor.c firewall.c iptables.c link.c machine.c nftables.c rules.c
  PUBLIC host
  PRIVATE render window PkgConfig::JSON_C PkgConfig::OPENSSL)
