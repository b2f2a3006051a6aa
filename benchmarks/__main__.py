"""Runs every benchmark that needs no data file or model, each in a process of its own."""

import subprocess
import sys

NAMES = """turn settlement ads guard growth load streams catalog live_changes sequential planner
bargaining learn conversations after_sales titles inbox editing"""

failed = []
for name in sys.argv[1:] or NAMES.split():
    print(f"\n== {name}", flush=True)
    if subprocess.run([sys.executable, "-m", f"benchmarks.{name}"], check=False).returncode:
        failed.append(name)
sys.exit(f"failed: {', '.join(failed)}" if failed else 0)
