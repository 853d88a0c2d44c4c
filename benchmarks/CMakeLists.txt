# The drivers that time kinemol through its C API. benchmarks/run.py builds them when it needs them.
foreach(name IN ITEMS chain custom_terms force_error tree_step)
  add_executable(bench_${name} EXCLUDE_FROM_ALL drivers/${name}.c)
  target_link_libraries(bench_${name} PRIVATE kinemol_core)
endforeach()

add_executable(bench_serial_share EXCLUDE_FROM_ALL drivers/serial_share.c ../src/cli/main.c)
target_link_libraries(bench_serial_share PRIVATE kinemol_app)
foreach(name IN ITEMS run_tasks dynamics_advance field_evaluate factor_compute factor_solve_tied kinematics_position
                      kinematics_velocity)
  target_link_options(bench_serial_share PRIVATE LINKER:--wrap=km_${name})
endforeach()
