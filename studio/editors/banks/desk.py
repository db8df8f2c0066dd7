"""A sound over a theme. One of them plays at a time."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSplitter

from studio.editors.banks.sound_pane import SoundPane
from studio.editors.banks.theme_pane import ThemePane


class SoundDesk(QSplitter):
    def __init__(self, sound: SoundPane, theme: ThemePane) -> None:
        super().__init__(Qt.Orientation.Vertical, childrenCollapsible=False)
        self.sound, self.theme = sound, theme
        self.addWidget(self.sound)
        self.addWidget(self.theme)
        self.setSizes([300, 240])
        one, other = self.sound.audition, self.theme.audition
        one.driver.attached.connect(lambda: other.stop() if one.playing else None)
        other.driver.attached.connect(lambda: one.stop() if other.playing else None)
