"""Side-by-side timings. Run `python -m benchmarks`; docs/performance.md explains them."""
