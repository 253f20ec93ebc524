# link_test.h reads host/certificate.h, so every test sees the host's and OpenSSL's headers.
set(link_libraries host PkgConfig::OPENSSL)

korokoro_unit_test(wire_codec ${link_libraries})
korokoro_unit_test(wire_discovery ${link_libraries})
korokoro_unit_test(wire_picture ${link_libraries} PkgConfig::PNG)
korokoro_unit_test(host_rules ${link_libraries})
korokoro_unit_test(host_strangers ${link_libraries})
korokoro_unit_test(host_throttle ${link_libraries})
korokoro_unit_test(host_quantise ${link_libraries})
korokoro_unit_test(host_certificate ${link_libraries})
korokoro_unit_test(relay relay)
foreach(name host_limits host_link host_stream)
  korokoro_unit_test(${name} ${link_libraries} client PkgConfig::ENET)
  target_sources(test_${name} PRIVATE loopback.c)
endforeach()
korokoro_unit_test(faults ${link_libraries} client relay)
target_sources(test_faults PRIVATE fault_rig.c loopback.c)
korokoro_unit_test(remote_window ${link_libraries} remote)
target_sources(test_remote_window PRIVATE loopback.c)

add_executable(fault_relay fault_relay.c)
target_link_libraries(fault_relay PRIVATE relay json)
set_target_properties(fault_relay PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${CMAKE_BINARY_DIR}/test-bin")

# The same test with its own copy of the encoder, built as on a machine without ISA-L.
add_executable(test_wire_picture_libpng test_wire_picture.c ${KOROKORO_ROOT}/common/wire/picture.c)
target_link_libraries(test_wire_picture_libpng
  PRIVATE ${link_libraries} PkgConfig::PNG PkgConfig::CMOCKA)
set_target_properties(test_wire_picture_libpng PROPERTIES
                      RUNTIME_OUTPUT_DIRECTORY "${CMAKE_BINARY_DIR}/test-bin")
add_test(NAME unit.wire_picture_libpng COMMAND test_wire_picture_libpng)
set_tests_properties(unit.wire_picture_libpng PROPERTIES LABELS c TIMEOUT 300)

korokoro_node_test(link remote process)
korokoro_node_test(link library process)
korokoro_node_test(link standalone long)
korokoro_node_test(link http process)
korokoro_node_test(link page browser)
korokoro_node_test(link limits process)
korokoro_node_test(link search process)
set_tests_properties(link.search PROPERTIES SKIP_RETURN_CODE 77)
korokoro_node_test(link page-feel browser)
