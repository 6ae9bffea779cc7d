"""Starting servers and driving browsers, for the tests and the benchmarks."""
