"""Runs a command, and then prints its seconds and peak megabytes to standard error.

It is a process of its own, because a child's peak memory starts from its parent's.
"""

import os
import sys
import time

started = time.perf_counter()
_, status, usage = os.wait4(os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ), 0)
print(time.perf_counter() - started, usage.ru_maxrss / 1024, file=sys.stderr)
sys.exit(os.waitstatus_to_exitcode(status))
