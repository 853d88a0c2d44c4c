# Builds as part of kinemol, or alone against an installed one.
cmake_minimum_required(VERSION 3.21)
project(kinemol_examples LANGUAGES C)
if(NOT TARGET kinemol::kinemol)
  find_package(kinemol REQUIRED)
endif()

add_executable(pendulums pendulums.c)
target_link_libraries(pendulums PRIVATE kinemol::kinemol m)
