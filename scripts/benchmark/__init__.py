"""The benchmark. Run: python -m scripts.benchmark [PART ...]. See docs/performance.md."""
