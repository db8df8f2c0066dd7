"""What the studio remembers between runs, apart from each game's own settings."""

import dataclasses
import json
from dataclasses import dataclass, field
from typing import Any

from PySide6.QtCore import QObject, QTimer, Signal

from core.atomic import write_atomically
from core.folders import settings_folder
from core.formats.errors import FileError

_VERSION = 1


def _one_of(*choices: object) -> Any:
    return field(default=choices[0], metadata={"choices": choices})


def _between(low: int, high: int, default: int) -> Any:
    return field(default=default, metadata={"choices": range(low, high + 1)})


@dataclass(frozen=True)
class Preferences:
    theme: str = _one_of("system", "light", "dark")
    scaling: str = _one_of("smooth", "sharp")
    pause_unfocused: bool = False
    voice_volume: int = _between(0, 100, 100)
    effects_volume: int = _between(0, 100, 100)
    theme_volume: int = _between(0, 100, 100)
    subtitles: str = _one_of("game", "off", "on", "large")
    move_pace: int = _one_of(1, 0, 2, 3, 4)
    always_sharp: bool = False
    autosave_minutes: int = _between(0, 60, 5)
    recent: list[str] = field(default_factory=list)
    geometry: str = ""
    layouts: dict[str, str] = field(default_factory=dict)


class PreferenceStore(QObject):
    """Holds the current `values`, and writes them a moment after they change."""

    changed = Signal()
    failed = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.values = Preferences()
        self.complaint: str | None = None
        """Why the stored preferences are not in use. Such a file is left as it is."""
        self._is_failing = False
        self._path = settings_folder() / "studio.json"
        self._timer = QTimer(self, singleShot=True, interval=500)
        self._timer.timeout.connect(self.write)
        try:
            self.values = _parsed(self._path.read_bytes())
        except FileNotFoundError:
            pass
        except (OSError, ValueError, RecursionError) as error:
            self.complaint = (
                f"{self._path} cannot be used: {getattr(error, 'strerror', None) or error}. "
                "Preferences will not be remembered until it is repaired or removed."
            )

    def update(self, **changes: Any) -> None:
        values = dataclasses.replace(self.values, **changes)
        if values != self.values:
            self.values = values
            self._timer.start()
            self.changed.emit()

    def write(self) -> None:
        self._timer.stop()
        if self.complaint:
            return
        text = json.dumps({"version": _VERSION, **dataclasses.asdict(self.values)}, indent=2)
        try:
            write_atomically(self._path, text.encode())
        except FileError as error:
            if not self._is_failing:
                self.failed.emit(f"Preferences will not be remembered. {error}")
            self._is_failing = True
        else:
            self._is_failing = False


def _parsed(data: bytes) -> Preferences:
    """A value that is out of range falls back to its default."""
    stored = json.loads(data) if data.strip() else {"version": _VERSION}
    if not isinstance(stored, dict) or not isinstance(stored.get("version"), int):
        raise ValueError("it has no version")
    if stored["version"] > _VERSION:
        raise ValueError(f"it is of version {stored['version']}, from a newer dfstudio")
    known = [item for item in dataclasses.fields(Preferences) if _fits(item, stored.get(item.name))]
    return Preferences(**{item.name: stored[item.name] for item in known})


def _fits(item: dataclasses.Field[Any], value: object) -> bool:
    if type(value) is not type(getattr(Preferences(), item.name)):
        return False
    if isinstance(value, list | dict):
        return all(isinstance(entry, str) for entry in (value.values() if isinstance(value, dict) else value))
    return value in item.metadata.get("choices", [value])
