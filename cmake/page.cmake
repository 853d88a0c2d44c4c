# Puts the files of src/simulation/report/page into the library, as the table that src/simulation/report/page.h declares.
# Editing one makes CMake run again.
file(GLOB page_files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/simulation/report/page/*)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${page_files})
set(page_rows "")
foreach(path IN LISTS page_files)
  get_filename_component(name ${path} NAME)
  file(READ ${path} bytes HEX)
  string(REGEX REPLACE "(..)" "0x\\1," bytes "${bytes}")
  string(APPEND page_rows "    {\"${name}\", (const unsigned char[]){${bytes}0}},\n")
endforeach()
file(CONFIGURE OUTPUT page_parts.c
     CONTENT "#include \"simulation/report/page.h\"\n\nconst km_page_part km_page_parts[] = {\n${page_rows}    {0}};\n")
target_sources(kinemol_core PRIVATE ${PROJECT_BINARY_DIR}/page_parts.c)
