"""How far the first reading of the game has come, with a way to cancel it and to take it up again."""

from PySide6.QtWidgets import QVBoxLayout, QWidget

from studio.analysis.indexer import Indexer
from studio.widgets import Progress, button


class ReadingStrip(QWidget):
    """It takes room only while it has something to say."""

    def __init__(self, indexer: Indexer) -> None:
        super().__init__()
        self._indexer = indexer
        self._progress, self._again = Progress(), button("Read the Game", indexer.resume)
        self._progress.cancelled.connect(indexer.cancel)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.addWidget(self._progress)
        column.addWidget(self._again)
        indexer.changed.connect(self._follow)
        self._follow()

    def _follow(self) -> None:
        indexer = self._indexer
        self._again.setVisible(indexer.is_cancelled)
        if indexer.progress and indexer.known is None:
            self._progress.begin(indexer.progress, can_cancel=True)
        else:
            self._progress.hide()
