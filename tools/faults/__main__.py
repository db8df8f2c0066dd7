"""Kills dfstudio as it saves, or with --disks has it write where it cannot."""

import argparse
import os
import sys
import tempfile
from pathlib import Path

from tools.permissions import obeying_permissions


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m tools.faults", description=__doc__)
    parser.add_argument("--kills", type=int, default=1000, help="in all, shared among the kinds of file")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--disks", action="store_true", help="try full, read-only and forbidden folders")
    parser.add_argument("--only", metavar="JOB,...", help="with --disks, only these jobs")
    parser.add_argument("--no-mounts", action="store_true", help="with --disks, mount nothing, even as root")
    options = parser.parse_args()
    if options.disks and (prefix := obeying_permissions()):
        os.execvp(prefix[0], [*prefix, sys.executable, "-m", "tools.faults", *sys.argv[1:]])
    with tempfile.TemporaryDirectory(prefix="dfstudio-faults-") as temporary:
        scratch = Path(temporary).resolve()
        if options.disks:
            from tools.faults.disks import try_disks

            only = options.only.split(",") if options.only else []
            return int(try_disks(scratch, only, may_mount=not options.no_mounts) > 0)
        from tools.faults.kills import try_kills

        return int(try_kills(scratch, options.kills, options.seed) > 0)


if __name__ == "__main__":
    sys.exit(main())
