"""Run: python -m scripts.benchmark [PART ...]. See docs/developing/performance.md."""
