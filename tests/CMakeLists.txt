pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)
add_compile_options(-Wno-error)

# Each of the many programs here links most of the archive, which gold does in a third of the time.
include(CheckLinkerFlag)
check_linker_flag(C -fuse-ld=gold KINEMOL_HAS_GOLD)
if(KINEMOL_HAS_GOLD AND NOT KINEMOL_FUZZ)
  add_link_options(-fuse-ld=gold)
endif()

file(GLOB support_sources CONFIGURE_DEPENDS support/*.c)
add_library(test_support STATIC ${support_sources})
target_include_directories(test_support PUBLIC .)
target_compile_definitions(test_support PUBLIC KM_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(test_support PUBLIC kinemol_core PkgConfig::CMOCKA)

add_library(test_command_support STATIC app/command.c app/study.c)
target_compile_definitions(test_command_support PUBLIC KM_COMMAND="$<TARGET_FILE:kinemol>")
target_link_libraries(test_command_support PUBLIC test_support kinemol_app)
if(KINEMOL_MPI AND MPI_C_FOUND AND MPIEXEC_EXECUTABLE AND NOT KINEMOL_SANITIZE) # MPI itself leaks
  target_compile_definitions(test_command_support PUBLIC KM_MPIEXEC="${MPIEXEC_EXECUTABLE}")
endif()
add_dependencies(test_command_support kinemol)

add_library(test_parsers STATIC fuzz/parsers.c fuzz/stored.c)
target_link_libraries(test_parsers PUBLIC test_support kinemol_app)
if(KINEMOL_FUZZ) # see fuzz/run
  add_executable(fuzzer fuzz/fuzzer.c)
  target_link_libraries(fuzzer PRIVATE test_parsers -fsanitize=fuzzer)
else()
  add_library(fuzzer OBJECT fuzz/fuzzer.c) # so that every build compiles it
  target_link_libraries(fuzzer PRIVATE test_parsers)
endif()

# Each FOLDER/test_NAME.c is the program test_NAME.
file(GLOB_RECURSE test_sources CONFIGURE_DEPENDS test_*.c)
foreach(source IN LISTS test_sources)
  get_filename_component(name ${source} NAME_WE)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE test_support)
  target_compile_options(${name} PRIVATE $<$<CONFIG:Release>:-O1> $<$<CONFIG:Sanitize>:-Og>) # which compile sooner
  if(source MATCHES "/tests/(app|faults)/")
    target_link_libraries(${name} PRIVATE test_command_support)
  elseif(source MATCHES "/tests/fuzz/")
    target_link_libraries(${name} PRIVATE test_parsers)
  endif()
  add_test(NAME ${name} COMMAND ${name})
endforeach()
if(KINEMOL_SANITIZE)
  target_compile_definitions(test_limits PRIVATE KM_SANITIZED)
endif()
target_link_options(test_allocations PRIVATE LINKER:--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=posix_memalign,--wrap=free)

add_subdirectory(../examples examples)
add_test(NAME example_pendulums COMMAND pendulums)
add_test(NAME include_order COMMAND ${CMAKE_COMMAND} -P ${CMAKE_CURRENT_SOURCE_DIR}/include-order.cmake)

add_executable(list_names releases/list_names.c)
target_link_libraries(list_names PRIVATE kinemol_app)

add_executable(shorten manual/shorten.c)
target_compile_definitions(shorten PRIVATE KM_COMMAND="$<TARGET_FILE:kinemol>")
target_link_libraries(shorten PRIVATE kinemol_app)
add_dependencies(shorten kinemol kinemol_shared)

# Too slow under the sanitizers, or linked without them.
if(NOT KINEMOL_SANITIZE)
  add_test(NAME installed COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/run-installed ${PROJECT_BINARY_DIR})
  add_test(NAME released_interface COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/releases/check-interface
                                           $<TARGET_FILE:kinemol_shared> $<TARGET_FILE:list_names>)
  set_tests_properties(installed released_interface PROPERTIES ENVIRONMENT CC=${CMAKE_C_COMPILER})
  file(GLOB_RECURSE pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/*.md)
  list(APPEND pages ${PROJECT_SOURCE_DIR}/README.md)
  add_test(NAME manual_links COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/manual/links ${pages})
  foreach(page IN LISTS pages)
    file(RELATIVE_PATH name ${PROJECT_SOURCE_DIR} ${page})
    add_test(NAME ${name} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/manual/run ${PROJECT_BINARY_DIR} ${page})
    set_tests_properties(${name} PROPERTIES LABELS manual ENVIRONMENT CC=${CMAKE_C_COMPILER} SKIP_RETURN_CODE 77)
  endforeach()
  set_tests_properties(docs/install.md docs/testing.md PROPERTIES RUN_SERIAL ON) # they call the build
  include(manual/wall.cmake)
  add_test(NAME report_pages COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/report/run $<TARGET_FILE:kinemol>)
  set_tests_properties(report_pages PROPERTIES SKIP_RETURN_CODE 77)
  foreach(group IN ITEMS mechanics mobility forcefield files beads periodic real-files defaults more-beads gromacs)
    add_test(NAME cases_${group} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/run-cases $<TARGET_FILE:kinemol> ${group})
    set_tests_properties(cases_${group} PROPERTIES SKIP_RETURN_CODE 77)
  endforeach()
endif()
