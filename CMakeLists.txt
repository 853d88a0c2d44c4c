cmake_minimum_required(VERSION 3.21)
project(kinemol VERSION 0.1.0 LANGUAGES C)

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()

include(CTest)
include(GNUInstallDirs)

find_package(OpenMP REQUIRED COMPONENTS C)
find_package(ZLIB REQUIRED)
find_package(EXPAT REQUIRED)
find_package(HDF5 1.10 REQUIRED COMPONENTS C)
find_package(PkgConfig REQUIRED)
pkg_check_modules(YAML REQUIRED IMPORTED_TARGET yaml-0.1)
pkg_check_modules(JANSSON REQUIRED IMPORTED_TARGET jansson)

add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wstrict-prototypes -fno-math-errno)
add_compile_definitions(_XOPEN_SOURCE=700)

# Everything but the command. The command and the tests link this archive, so they can reach internal functions.
file(GLOB_RECURSE library_sources CONFIGURE_DEPENDS src/*.c)
list(FILTER library_sources EXCLUDE REGEX "/src/app/")
add_library(kinemol_core STATIC ${library_sources})
target_include_directories(kinemol_core PUBLIC include src)
target_compile_definitions(kinemol_core PRIVATE KM_VERSION="${PROJECT_VERSION}")
target_link_libraries(kinemol_core PUBLIC OpenMP::OpenMP_C ZLIB::ZLIB EXPAT::EXPAT HDF5::HDF5 m)

if(BUILD_TESTING)
  add_subdirectory(tests)
endif()
