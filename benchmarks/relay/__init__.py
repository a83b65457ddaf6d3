"""What it costs to put the proxy in front of a server: `python -m benchmarks.relay`.

rig      starts the load and one proxy, and measures a stretch of time
rows     the experiments, each of which gives a table of docs/performance.md
layers   where the time goes, from the profiler in sampler/
"""
