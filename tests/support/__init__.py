"""What the tests, the benchmark and the screenshots drive the app with."""
