korokoro_require(CMOCKA cmocka)
add_library(unit_support STATIC overhear.c quoted.c scratch.c)
target_link_libraries(unit_support PUBLIC level PkgConfig::CMOCKA)
target_compile_definitions(unit_support PUBLIC SOURCE_ROOT="${KOROKORO_ROOT}")

foreach(name base json level_refusals mesh options outline placing shapes)
  korokoro_unit_test(${name} unit_support)
endforeach()
foreach(name distance level level_base level_faults replay room scatter script)
  korokoro_unit_test(${name} unit_support record)
endforeach()


add_library(unit_rounds STATIC rooms.c rounds.c)
target_link_libraries(unit_rounds PUBLIC unit_support coach)
foreach(name agreement coach proof)
  korokoro_unit_test(${name} unit_rounds)
endforeach()
# Too slow to run again under the sanitizers, where unit.proof covers the same code.
set_tests_properties(unit.agreement PROPERTIES LABELS slow)
add_test(NAME unit.agreement_of_100 COMMAND test_agreement 0 100)
set_tests_properties(unit.agreement_of_100 PROPERTIES LABELS long TIMEOUT 3000)

if(NOT KOROKORO_SIM_ONLY)
  add_library(unit_playing STATIC playing.c)
  target_link_libraries(unit_playing PUBLIC unit_support play)

  foreach(name handset steering tilt)
    korokoro_unit_test(${name} controls)
  endforeach()
  foreach(name pace seats session)
    korokoro_unit_test(${name} unit_playing)
  endforeach()

  add_library(unit_scoring STATIC scoring.c)
  target_link_libraries(unit_scoring PUBLIC unit_support store PkgConfig::SQLITE)
  foreach(name store)
    korokoro_unit_test(${name} unit_scoring)
  endforeach()

  korokoro_unit_test(devices unit_playing devices)
  korokoro_unit_test(advice unit_support screens)
endif()
