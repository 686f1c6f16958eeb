"""A real Linux kernel with a simulated Pi GPIO chip, for tests and benchmarks. See docs/testing.md."""
