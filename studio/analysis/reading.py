"""How far the first reading of the game has come, with a way to cancel it and to take it up again."""

from PySide6.QtWidgets import QHBoxLayout, QWidget

from studio.analysis.indexer import Indexer
from studio.widgets import button, label


class ReadingStrip(QWidget):
    """It fits a narrow dock, and takes room only while it has something to say."""

    def __init__(self, indexer: Indexer) -> None:
        super().__init__()
        self._indexer = indexer
        self._words = label(wrap=True)
        self._cancel, self._again = button("Cancel", indexer.cancel), button("Read the Game", indexer.resume)
        row = QHBoxLayout(self)
        row.setContentsMargins(4, 0, 0, 0)
        row.addWidget(self._words, 1)
        row.addWidget(self._cancel)
        row.addWidget(self._again)
        indexer.changed.connect(self._follow)
        self._follow()

    def _follow(self) -> None:
        indexer = self._indexer
        is_reading = bool(indexer.progress) and indexer.known is None
        self._words.setText("Cancelled." if indexer.is_cancelled else indexer.progress)
        self._words.setVisible(is_reading or indexer.is_cancelled)
        self._cancel.setVisible(is_reading)
        self._again.setVisible(indexer.is_cancelled)
