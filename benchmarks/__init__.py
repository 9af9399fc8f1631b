"""Speed, as ratios to peers in the same run: ``uv run python -m benchmarks [name ...]``."""
