"""Programs that the suites start: the peers, and kinemol through its C API."""
