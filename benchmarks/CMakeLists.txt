# The drivers that time kinemol through its C API. benchmarks/run.py builds them when it needs them.
foreach(name IN ITEMS chain tree_step)
  add_executable(bench_${name} EXCLUDE_FROM_ALL drivers/${name}.c)
  target_link_libraries(bench_${name} PRIVATE kinemol_core)
endforeach()
