cmake_minimum_required(VERSION 3.21)
project(kinemol VERSION 0.3.0 DESCRIPTION "Molecular dynamics on a multibody tree" LANGUAGES C CXX)

option(KINEMOL_WERROR "Treat warnings in src/ as errors" OFF)
option(KINEMOL_MPI "Spread replicas over nodes, if MPI is found" ON)
option(KINEMOL_PORTABLE "Build the AVX-512 kernels even if this processor cannot run them" ON)
option(KINEMOL_SANITIZE "Build everything with the address and undefined-behaviour sanitizers" OFF)

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_CXX_STANDARD 14) # of the one file that calls Open Babel, whose headers use what C++17 removed
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()

include(CTest)
include(GNUInstallDirs)

find_package(OpenMP REQUIRED COMPONENTS C)
find_package(Threads REQUIRED)
find_package(ZLIB REQUIRED)
find_package(EXPAT REQUIRED)
find_package(HDF5 1.10.7 REQUIRED COMPONENTS C) # the first with H5Pset_file_locking
find_path(LAPACKE_INCLUDE_DIR lapacke.h PATH_SUFFIXES openblas lapacke REQUIRED) # few providers have a .pc file
find_package(PkgConfig REQUIRED)
pkg_check_modules(FFTW REQUIRED IMPORTED_TARGET fftw3f)
pkg_check_modules(YAML REQUIRED IMPORTED_TARGET yaml-0.1>=0.2.2) # the first to read {select: A:1-5}
pkg_check_modules(JANSSON REQUIRED IMPORTED_TARGET jansson>=2.11) # the first with json_sprintf
pkg_check_modules(OPENBABEL REQUIRED IMPORTED_TARGET openbabel-3>=3.1)

add_compile_options(-Wall -Wextra -Wpedantic -Wshadow $<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes> -fno-math-errno)
add_compile_definitions(_XOPEN_SOURCE=700)
if(KINEMOL_SANITIZE)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(-fsanitize=address,undefined)
endif()
if(KINEMOL_WERROR)
  add_compile_options(-Werror) # tests/ turns it off again
endif()

# Everything but the command. The tests link this archive, so they can reach internal functions.
file(GLOB_RECURSE library_sources CONFIGURE_DEPENDS src/*.c src/*.cpp)
list(FILTER library_sources EXCLUDE REGEX "/src/cli/")
add_library(kinemol_core STATIC ${library_sources})
target_include_directories(kinemol_core PUBLIC include src)
target_compile_definitions(kinemol_core PRIVATE KM_VERSION="${PROJECT_VERSION}")
target_link_libraries(kinemol_core PUBLIC OpenMP::OpenMP_C ZLIB::ZLIB EXPAT::EXPAT HDF5::HDF5 PkgConfig::FFTW
                                          PkgConfig::JANSSON PkgConfig::OPENBABEL PkgConfig::YAML
                                          Threads::Threads ${CMAKE_DL_LIBS} m)

# LAPACKE is loaded when it is first needed (see src/base/math/dense.h), so the build takes only its header.
set(KINEMOL_LAPACKE liblapacke.so.3 CACHE STRING "The name or path of the shared library that provides LAPACKE")
set_source_files_properties(src/base/math/dense.c PROPERTIES INCLUDE_DIRECTORIES "${LAPACKE_INCLUDE_DIR}"
                            COMPILE_DEFINITIONS KM_LAPACKE="${KINEMOL_LAPACKE}")

# So is PLUMED, which needs no header. The variable PLUMED_KERNEL overrules this at run time.
find_library(KINEMOL_PLUMED plumedKernel HINTS ENV CONDA_PREFIX PATH_SUFFIXES lib DOC "The path of libplumedKernel.so")
set_source_files_properties(src/simulation/plumed/library.c PROPERTIES COMPILE_DEFINITIONS
                            KM_PLUMED_KERNEL="$<IF:$<BOOL:${KINEMOL_PLUMED}>,${KINEMOL_PLUMED},libplumedKernel.so>")
include(cmake/kernels.cmake)

# Packing the components of 3-vectors in pairs costs more in shuffles than it saves: the tree runs 1.5 times slower.
file(GLOB_RECURSE spatial_sources CONFIGURE_DEPENDS src/multibody/*.c src/system/*.c src/studies/*.c)
list(FILTER spatial_sources EXCLUDE REGEX "_kernel[.]c$")
set_source_files_properties(${spatial_sources} PROPERTIES COMPILE_OPTIONS -fno-tree-slp-vectorize)
include(cmake/shipped.cmake)

# Rows of the table of keys give only the fields they need.
file(GLOB_RECURSE simulation_sources CONFIGURE_DEPENDS src/simulation/*.c)
set_source_files_properties(${simulation_sources} PROPERTIES COMPILE_OPTIONS -Wno-missing-field-initializers)
include(cmake/page.cmake)

# Under the sanitizers, the code that no step of dynamics runs takes longer to optimize than to test.
file(GLOB_RECURSE set_up_sources CONFIGURE_DEPENDS src/analysis/*.c src/cli/*.c src/formats/*.c src/prepare/*.c
                                                   src/simulation/*.c)
set_property(SOURCE ${set_up_sources} APPEND PROPERTY COMPILE_OPTIONS $<$<CONFIG:Sanitize>:-Og>)

# The library that users link: the same objects, of which only the KM_API functions are visible.
file(CONFIGURE OUTPUT libkinemol.c CONTENT "#include <kinemol/kinemol.h>\n")
add_library(kinemol_shared SHARED ${PROJECT_BINARY_DIR}/libkinemol.c)
add_library(kinemol::kinemol ALIAS kinemol_shared)
target_include_directories(kinemol_shared PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                                                 $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_link_libraries(kinemol_shared PRIVATE -Wl,--whole-archive kinemol_core -Wl,--no-whole-archive)
target_link_options(kinemol_shared PRIVATE LINKER:--version-script=${PROJECT_SOURCE_DIR}/cmake/exports.map
                                           LINKER:-Bsymbolic-functions) # its calls to itself are direct
set_target_properties(kinemol_shared PROPERTIES OUTPUT_NAME kinemol EXPORT_NAME kinemol VERSION ${PROJECT_VERSION}
                                                SOVERSION 1)

if(SKBUILD) # a wheel has the library and the Python package, and nothing else
  add_subdirectory(python)
  return()
endif()

# The command. Its include path has only the public headers.
file(GLOB command_sources CONFIGURE_DEPENDS src/cli/*.c)
list(FILTER command_sources EXCLUDE REGEX "/main.c$")
add_library(kinemol_cli OBJECT ${command_sources})
target_include_directories(kinemol_cli PUBLIC include)
target_compile_options(kinemol_cli PRIVATE -Wno-missing-field-initializers)
target_link_libraries(kinemol_cli PUBLIC PkgConfig::JANSSON m)
if(KINEMOL_MPI)
  find_package(MPI COMPONENTS C)
endif()
if(KINEMOL_MPI AND MPI_C_FOUND)
  target_link_libraries(kinemol_cli PRIVATE MPI::MPI_C)
  set_source_files_properties(src/cli/ranks.c PROPERTIES COMPILE_DEFINITIONS KM_WITH_MPI)
endif()
string(TIMESTAMP today %Y-%m-%d UTC) # or SOURCE_DATE_EPOCH, if that is set
set_source_files_properties(src/cli/generate.c PROPERTIES COMPILE_DEFINITIONS KM_BUILD_DATE="${today}")
add_executable(kinemol src/cli/main.c)
target_link_libraries(kinemol PRIVATE kinemol_cli kinemol_shared)

# The command's parts over the archive, for the tests and benchmarks that reach inside it.
add_library(kinemol_app STATIC EXCLUDE_FROM_ALL)
target_link_libraries(kinemol_app PUBLIC kinemol_core PRIVATE kinemol_cli)

include(cmake/install.cmake)

if(BUILD_TESTING)
  add_subdirectory(tests)
endif()

if(PROJECT_IS_TOP_LEVEL)
  add_subdirectory(benchmarks)
endif()
