"""`worker.py SCRATCH_DIR [MEMO_FILE]` supervises scenarios, and `--child FD FD` runs one in a new interpreter."""

import atexit
import os
import sys

atexit.register(lambda: teardown.begin())  # Before any import registers one, so that it runs last.
sys.dont_write_bytecode = True
sys.path.append(os.path.dirname(os.path.abspath(__file__)))

from certify_driver import child, memo, supervisor, teardown  # noqa: E402

sys.path.pop()  # Or the folder plugins/ here would hide that of a Hermes which is installed as editable.

if sys.argv[1] == "--child":
    child.run(*map(int, sys.argv[2:]))
else:
    if sys.argv[2:]:
        memo.share(sys.argv[2])
    # Only a forked child returns from serve(). It leaves through the interpreter's own exit, handlers included.
    child.run(*supervisor.Supervisor(sys.argv[1], os.path.abspath(__file__)).serve())
