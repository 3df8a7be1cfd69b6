#!/usr/bin/env python3
"""A plugin without hidden visibility shares no symbol of the library with one that the first release built."""

import re
import subprocess
import sys

table = subprocess.run(["nm", "-DC", "--defined-only", sys.argv[1]], capture_output=True, text=True, check=True).stdout
shared = [line for line in table.splitlines() if re.search(r"\bopsig::(?!v2::)", line)]
assert "opsig::v2::" in table, "the plugin must be built without hidden visibility"
assert not shared, "\n".join(shared)
