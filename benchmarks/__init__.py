"""Timings and peak memory, each beside its peer or its physical limit. Run: python -m benchmarks"""
