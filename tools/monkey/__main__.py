"""python -m tools.monkey [--rounds N] [--moves N] [--transfers SHARE] [--seed N]

Works the window at random on the demo. It prints each exception, and what is left after each round.
The seed fixes the choices, but the game runs by the clock, so two runs differ.
"""

import argparse
import gc
import os
import sys
import tempfile
import traceback
from collections import Counter
from pathlib import Path

from PySide6.QtWidgets import QApplication

from core.folders import DEMO
from studio.window import MainWindow
from tools.monkey.monkey import HEAVY, Monkey


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.monkey", description="Looks for faults and leaks.")
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--moves", type=int, default=500)
    parser.add_argument("--transfers", type=float, default=0.15, help="share of moves that import or export")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    # There, file dialogs are Qt's own, and a button that shows a folder starts no other program.
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["DFSTUDIO_HOME"] = str(Path(scratch, "home"))
        application = QApplication(["dfstudio"])
        window = MainWindow(seed=options.seed)
        window.showNormal()
        window.resize(1366, 768)
        monkey = Monkey(window, DEMO, Path(scratch, "files"), options.seed, options.transfers)
        faults, before = Counter[str](), Counter[str]()

        def report(kind: object, error: BaseException, trace: object) -> None:
            text = "".join(traceback.format_exception(error))
            faults[text] += 1
            if faults[text] == 1:
                print(f"After {'; '.join(monkey.latest)}\n{text}", flush=True)

        sys.excepthook = report
        for number in range(options.rounds):
            alive = monkey.play_round(options.moves)
            heavy = {name: alive[name] for name in HEAVY if alive[name]}
            print(
                f"Round {number + 1}: {alive.total()} parts, {len(gc.get_objects())} objects; held: {heavy}"
            )
            print(f"  more than before: {dict((alive - before).most_common(8))}", flush=True)
            before = alive
        print(f"Answered {monkey.answered.total()} file dialogs: {dict(monkey.answered.most_common())}")
        window.close()
        application.quit()
    sys.exit(bool(faults))


if __name__ == "__main__":
    main()
