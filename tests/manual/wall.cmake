# The force of docs/adding-a-force.md, built from that page's own text. Its forces.c takes the place of the archive's.
set(wall ${CMAKE_CURRENT_BINARY_DIR}/wall)
add_custom_command(OUTPUT ${wall}/wall.c ${wall}/wall.h ${wall}/forces.c ${wall}/test_wall.c
                   COMMAND ${CMAKE_CURRENT_LIST_DIR}/add-wall ${wall}
                   DEPENDS manual/add-wall manual/blocks.awk ${PROJECT_SOURCE_DIR}/docs/adding-a-force.md
                           ${PROJECT_SOURCE_DIR}/src/simulation/model/forces.c)

add_library(wall OBJECT ${wall}/wall.c)
target_compile_options(wall PUBLIC "SHELL:-include kinemol/kinemol.h" "SHELL:-include \"${wall}/wall.h\"")
target_link_libraries(wall PUBLIC kinemol_core)

add_executable(kinemol_with_wall ${PROJECT_SOURCE_DIR}/src/cli/main.c ${wall}/forces.c)
target_compile_options(kinemol_with_wall PRIVATE -Wno-missing-field-initializers)
target_link_libraries(kinemol_with_wall PRIVATE wall kinemol_app)

add_executable(manual_wall ${wall}/test_wall.c)
target_link_libraries(manual_wall PRIVATE wall test_support)
add_test(NAME manual_wall COMMAND manual_wall)
