"""One program per query engine, run as `python -m bench.peers.NAME QUERY MIB INPUT... OUTPUT`.

MIB is the memory limit, or 0 for none. An input may be a glob. They import as little as they can,
because their start-up is timed.
"""

PARTS = 1000  # of wordcount_in_parts
