"""A stand-in for Telegram on loopback, for the tests, the benchmark and the demo."""
