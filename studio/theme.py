"""The light and dark looks, and icons that follow them."""

import functools
import importlib.util
import json
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QObject, QRect, QSize, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontDatabase,
    QGuiApplication,
    QIcon,
    QIconEngine,
    QPainter,
    QPalette,
    QPixmap,
    QPixmapCache,
)
from PySide6.QtWidgets import QApplication

from core.folders import RESOURCES
from studio.preferences import PreferenceStore


class _Colours(NamedTuple):
    window: str
    base: str
    button: str
    line: str
    text: str
    muted: str
    accent: str
    selection: str
    error: str
    warning: str


_LIGHT = _Colours(
    window="#f1f2f4",
    base="#ffffff",
    button="#fbfbfc",
    line="#d2d6dc",
    text="#1d2127",
    muted="#646c78",
    accent="#1f6bc0",
    selection="#d3e4f8",
    error="#c22f2f",
    warning="#9a6700",
)
_DARK = _Colours(
    window="#23262c",
    base="#1a1c21",
    button="#30343c",
    line="#3b404a",
    text="#e2e5ea",
    muted="#969eab",
    accent="#3779c6",
    selection="#2b4566",
    error="#f2807b",
    warning="#e0b252",
)

# Some of Fusion's own icons are all but invisible on a dark ground. A style written in Python could replace
# them too, but Qt would then take Python's lock for every question that it asks of the style.
_SYMBOLS = RESOURCES / "symbols"

_STYLE = """
QTabBar::close-button {{ image: url("{symbols}/close.svg"); border-radius: 3px; }}
QTabBar::close-button:hover {{ background: {line}; }}
QFileDialog {{
    backward-icon: url("{symbols}/back.svg"); forward-icon: url("{symbols}/forward.svg");
    filedialog-parent-directory-icon: url("{symbols}/up.svg");
}}
QMainWindow::separator {{ width: 5px; height: 5px; background: {window}; }}
QMainWindow::separator:hover {{ background: {selection}; }}
QMenuBar {{ background: {window}; padding: 2px; }}
QMenuBar::item {{ padding: 4px 9px; border-radius: 4px; }}
QMenuBar::item:selected {{ background: {selection}; }}
QToolBar {{
    border: none; border-bottom: 1px solid {line}; background: {window}; padding: 2px 4px; spacing: 2px;
}}
QToolBar[role="pane"] {{ border: none; padding: 0; spacing: 1px; }}
QToolBar::separator {{ background: {line}; width: 1px; margin: 5px 6px; }}
QToolButton {{ border: none; border-radius: 4px; padding: 4px; }}
QToolButton:hover, QToolButton:focus {{ background: {line}; }}
QToolButton:checked, QToolButton:pressed {{ background: {selection}; }}
QToolButton#qt_toolbar_ext_button {{ padding: 0; }}
QDockWidget {{ border: 3px solid {line}; }}
QStatusBar {{ border-top: 1px solid {line}; color: {muted}; }}
QStatusBar::item {{ border: none; }}
QAbstractItemView, QPlainTextEdit, QTextEdit {{ border: 1px solid {line}; }}
QAbstractItemView:focus, QPlainTextEdit:focus, QTextEdit:focus {{ border-color: {accent}; }}
QScrollBar {{ background: {base}; border: none; }}
QScrollBar:vertical {{ width: 12px; }}
QScrollBar:horizontal {{ height: 12px; }}
QScrollBar::handle {{ background: {line}; border-radius: 4px; margin: 2px; }}
QScrollBar::handle:vertical {{ min-height: 24px; }}
QScrollBar::handle:horizontal {{ min-width: 24px; }}
QScrollBar::handle:hover {{ background: {muted}; }}
QScrollBar::add-line, QScrollBar::sub-line {{ width: 0; height: 0; }}
QScrollBar::add-page, QScrollBar::sub-page {{ background: none; }}
QTreeView::item {{ padding: 2px 0; }}
QHeaderView {{ border: none; }}
QHeaderView::section {{
    background: {base}; color: {muted}; border: none; border-bottom: 1px solid {line}; padding: 3px 5px;
}}
QLineEdit {{ border: 1px solid {line}; border-radius: 4px; padding: 4px; background: {base}; }}
QLineEdit:focus {{ border-color: {accent}; }}
QPushButton {{ border: 1px solid {line}; border-radius: 5px; padding: 6px 14px; background: {button}; }}
QPushButton[role="row"] {{ text-align: left; padding: 5px 8px; }}
QPushButton:hover, QPushButton:focus {{ border-color: {accent}; }}
QPushButton:pressed {{ background: {selection}; }}
QPushButton:default, QPushButton[role="primary"] {{
    background: {accent}; border-color: {accent}; color: white;
}}
QPushButton:disabled {{ background: {window}; border-color: {line}; color: {muted}; }}
QGroupBox {{
    border: none; border-top: 1px solid {line}; margin-top: 22px; padding-top: 2px; font-weight: bold;
}}
QDialogButtonBox {{ dialogbuttonbox-buttons-have-icons: 0; }}
QDialogButtonBox QPushButton {{ min-width: 48px; }}
QCheckBox::indicator:unchecked, QListView::indicator:unchecked, QTreeView::indicator:unchecked {{
    width: 12px; height: 12px; border: 1px solid {muted}; border-radius: 2px; background: {base};
}}
QSlider::groove:horizontal {{ height: 4px; border-radius: 2px; background: {line}; }}
QSlider::sub-page:horizontal {{ border-radius: 2px; background: {accent}; }}
QSlider::handle:horizontal {{ width: 14px; margin: -5px 0; border-radius: 7px; background: {accent}; }}
QSlider::handle:horizontal:focus {{ background: {text}; }}
QProgressBar {{ border: none; border-radius: 4px; background: {line}; }}
QProgressBar::chunk {{ background: {accent}; }}
QTabBar {{ qproperty-drawBase: 0; }}
QTabBar::tab {{
    background: {window}; color: {muted}; border: none; border-bottom: 2px solid {line}; padding: 5px 10px;
}}
QTabBar::tab:hover {{ color: {text}; }}
QTabBar::tab:selected {{ background: {base}; color: {text}; border-bottom-color: {accent}; }}
QTabBar::tab:selected:focus {{ background: {selection}; }}
QTabBar QToolButton {{ background: {window}; border-radius: 0; padding: 0; }}
QSplitter::handle {{ background: {window}; }}
QGroupBox::title {{ subcontrol-origin: margin; top: 2px; }}
QLabel[role="muted"] {{ color: {muted}; }}
QLabel[role="error"], QPlainTextEdit[role="error"] {{ color: {error}; }}
QLabel[role="heading"] {{ font-weight: bold; }}
QLabel[role="title"] {{ font-size: 24pt; font-weight: bold; }}
QFrame[role="card"] {{ background: {base}; border: 1px solid {line}; border-radius: 8px; }}
QFrame[role="banner"] {{ background: {base}; border: 1px solid {line}; border-left: 4px solid {error}; }}
QLabel[role="badge"] {{
    background: rgba(20, 22, 26, 220); color: white; border-radius: 6px; padding: 7px 14px;
}}
"""

ICON_FONT = "materialdesignicons6"

INKS = {name: QColor(value) for name, value in _LIGHT._asdict().items()}
"""The theme's colours by name. They change in place, so whatever paints with them follows the theme."""


def icon(name: str, ink: str | None = "text") -> QIcon:
    """A Material Design icon. With no `ink` it is white, for use on the accent colour."""
    if name not in _icon_font().codes:
        raise LookupError(f"there is no icon {name}")
    return QIcon(_KeptIcon(name, INKS[ink] if ink else QColor("white")))


class _KeptIcon(QIconEngine):
    """Each size and colour is drawn once, since drawing afresh would be a third of an editor's painting."""

    def __init__(self, name: str, colour: QColor) -> None:
        super().__init__()
        self._name, self._colour = name, colour

    def pixmap(self, size: QSize, mode: QIcon.Mode, state: QIcon.State) -> QPixmap:
        colour = INKS["line"] if mode is QIcon.Mode.Disabled else self._colour
        key = f"{self._name} {colour.rgba()} {size.width()} {size.height()}"
        if not QPixmapCache.find(key, pixmap := QPixmap()):
            pixmap = _icon_font().draw(self._name, size, colour)
            QPixmapCache.insert(key, pixmap)
        return pixmap

    def paint(self, painter: QPainter, rect: QRect, mode: QIcon.Mode, state: QIcon.State) -> None:
        painter.drawPixmap(rect, self.pixmap(rect.size() * painter.device().devicePixelRatioF(), mode, state))


class _IconFont(NamedTuple):
    family: str
    codes: dict[str, str]

    def draw(self, name: str, size: QSize, colour: QColor) -> QPixmap:
        pixmap, font = QPixmap(size), QFont(self.family)
        pixmap.fill(Qt.GlobalColor.transparent)
        font.setPixelSize(max(1, round(0.875 * size.height())))
        with QPainter(pixmap) as painter:
            painter.setFont(font)
            painter.setPen(colour)
            painter.drawText(pixmap.rect(), Qt.AlignmentFlag.AlignCenter, chr(int(self.codes[name], 16)))
        return pixmap


@functools.cache
def _icon_font() -> _IconFont:
    """From QtAwesome's files. Importing it would load every class of Qt, an eighth of our start-up."""
    package = importlib.util.find_spec("qtawesome")
    assert package and package.origin
    folder = Path(package.origin).with_name("fonts")
    [font], [codes] = folder.glob(f"{ICON_FONT}-*.ttf"), folder.glob(f"{ICON_FONT}-*.json")
    [family] = QFontDatabase.applicationFontFamilies(
        QFontDatabase.addApplicationFontFromData(font.read_bytes())
    )
    return _IconFont(family, json.loads(codes.read_bytes()))


def tint(ink: str, alpha: int) -> QColor:
    colour = QColor(INKS[ink])
    colour.setAlpha(alpha)
    return colour


def code_font() -> QFont:
    font = QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont)
    font.setPointSizeF(QApplication.font().pointSizeF())
    return font


class Theme(QObject):
    """Keeps the application's look in step with the preferences and the system.

    Call `apply` once the window is built: under a style sheet, Qt styles a widget again for each new parent.
    """

    def __init__(self, preferences: PreferenceStore, parent: QObject) -> None:
        super().__init__(parent)
        self._preferences = preferences
        preferences.changed.connect(self.apply)
        QGuiApplication.styleHints().colorSchemeChanged.connect(self.apply)
        if not _application().styleSheet():
            QApplication.setStyle("Fusion")
        self._take_inks()

    def apply(self) -> None:
        symbols = _SYMBOLS.as_posix().replace('"', r"\"")
        style = _STYLE.format(symbols=symbols, **self._take_inks()._asdict())
        if _application().styleSheet() != style:
            QApplication.setPalette(_palette())
            _application().setStyleSheet(style)

    def _take_inks(self) -> _Colours:
        choice = self._preferences.values.theme
        system_is_dark = QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark
        colours = _DARK if choice == "dark" or (choice == "system" and system_is_dark) else _LIGHT
        for name, value in colours._asdict().items():
            INKS[name].setRgba(QColor(value).rgba())
        return colours


def _application() -> QApplication:
    application = QApplication.instance()
    assert isinstance(application, QApplication)
    return application


def _palette() -> QPalette:
    role = QPalette.ColorRole
    palette = QPalette(INKS["button"], INKS["window"])
    texts = (role.WindowText, role.Text, role.ButtonText, role.ToolTipText, role.HighlightedText)
    for ink, roles in {
        "text": texts,
        "base": (role.Base, role.ToolTipBase),
        "window": (role.AlternateBase,),
        "muted": (role.PlaceholderText,),
        "selection": (role.Highlight,),
        "accent": (role.Accent, role.Link),
    }.items():
        for each in roles:
            palette.setColor(each, INKS[ink])
    for each in texts:
        palette.setColor(QPalette.ColorGroup.Disabled, each, INKS["muted"])
    return palette
