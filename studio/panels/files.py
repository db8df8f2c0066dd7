"""A tree of the game's files and their containers, over a preview."""

from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import (
    QHeaderView,
    QLineEdit,
    QMenu,
    QSplitter,
    QTreeWidget,
    QTreeWidgetItem,
    QVBoxLayout,
    QWidget,
)

from core.formats.contents import list_contents
from core.formats.errors import FileError
from core.formats.kinds import Kind, kind_by_name
from core.formats.survey import Content, Role
from core.game.game import Game
from studio.context_menus import on_context_menu
from studio.panels.preview import Preview
from studio.theme import icon

_KIND_ICONS = {
    Kind.BOOT: "power",
    Kind.SET: "floor-plan",
    Kind.STAGE: "image-frame",
    Kind.SHOP: "package-variant-closed",
    Kind.CAST: "account-group-outline",
    Kind.PUPPET: "drama-masks",
    Kind.MOVIE: "filmstrip",
    Kind.TRACK: "music-note",
}
_GROUPS = {
    Role.SCRIPT: ("Scripts", "script-text-outline"),
    Role.FRAME: ("Frames", "image-outline"),
    Role.SPRITE: ("Sprites", "shape-outline"),
    Role.SOUND: ("Sounds", "waveform"),
    Role.HEADER: ("Records", "table"),
    Role.TABLE: ("Records", "table"),
    Role.UNUSED: ("Unused", "help-box-outline"),
}
_FILES_SHOWN_AT_FIRST = 60
_ROOM_FOR_PREVIEW = 420


def kind_icon(name: str) -> str:
    return _KIND_ICONS.get(kind_by_name(name) or Kind.SAVE, "file-outline")


class _FileItem(QTreeWidgetItem):
    def __init__(self, folder: QTreeWidgetItem, key: str, name: str) -> None:
        super().__init__(folder, [name])
        self.key = key
        self.listed = False
        self.setIcon(0, icon(kind_icon(name), "accent"))
        self.setChildIndicatorPolicy(QTreeWidgetItem.ChildIndicatorPolicy.ShowIndicator)


class _ContainerItem(QTreeWidgetItem):
    def __init__(self, group: QTreeWidgetItem, key: str, content: Content) -> None:
        super().__init__(group, [content.label, str(content.number)])
        self.key = key
        self.content = content
        self.setTextAlignment(1, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)


class FilesPanel(QSplitter):
    """A file is read only when it is unfolded or selected."""

    opened = Signal(str, object)
    """A key, and a container's number or `None`."""
    bytes_wanted = Signal(str, object)
    deleted = Signal(str)

    def __init__(self) -> None:
        super().__init__(Qt.Orientation.Vertical, childrenCollapsible=False)
        self._game: Game | None = None
        self._files: dict[str, _FileItem] = {}
        self.filter = QLineEdit(placeholderText="Filter files, and containers of unfolded files")
        self.filter.setClearButtonEnabled(True)
        self.filter.addAction(icon("magnify", "muted"), QLineEdit.ActionPosition.LeadingPosition)
        self.tree = QTreeWidget(columnCount=2)
        self.tree.setHeaderHidden(True)
        self.tree.setUniformRowHeights(True)
        self.tree.setIndentation(14)
        header = self.tree.header()
        header.setStretchLastSection(False)
        header.setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        header.resizeSection(1, self.fontMetrics().horizontalAdvance("000000"))
        self.preview = Preview()
        top = QWidget()
        column = QVBoxLayout(top)
        column.setContentsMargins(4, 0, 0, 0)
        column.setSpacing(4)
        column.addWidget(self.filter)
        column.addWidget(self.tree)
        self.addWidget(top)
        self.addWidget(self.preview)
        self.setSizes([3000, 2000])
        self.setFocusProxy(self.filter)
        self.filter.textChanged.connect(self._apply_filter)
        self.tree.itemExpanded.connect(self._list_containers)
        self.tree.currentItemChanged.connect(self._show_preview)
        self.tree.setExpandsOnDoubleClick(False)
        self.tree.itemActivated.connect(self._open)
        on_context_menu(self.tree, self._show_menu)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.preview.setVisible(self.height() >= _ROOM_FOR_PREVIEW)
        super().resizeEvent(event)

    def show_game(self, game: Game | None) -> None:
        """Another revision with the same files leaves the tree as it is, but for what has changed."""
        before, self._game = self._game, game
        if game is before:
            return
        if game and before and game.is_revision_of(before) and game.keys() == before.keys():
            for key in game.keys_changed_since(before.revision) & self._files.keys():
                self._list_again(self._files[key])
            self._show_preview(self.tree.currentItem())
            return
        self._files = {}
        self.tree.clear()
        self.preview.clear()
        if game is None:
            return
        keys = sorted(game.keys(), key=lambda key: key.rpartition("/")[::2])
        folders = {"": self.tree.invisibleRootItem()}
        for key in keys:
            place = key.rpartition("/")[0]
            if place not in folders:
                folders[place] = QTreeWidgetItem(self.tree, [place])
                folders[place].setIcon(0, icon("folder-outline", "muted"))
                folders[place].setExpanded(len(keys) <= _FILES_SHOWN_AT_FIRST)
            self._files[key] = _FileItem(folders[place], key, game.file_name(key))
        self._apply_filter()

    def _list_again(self, item: _FileItem) -> None:
        def groups() -> dict[str, QTreeWidgetItem]:
            children = filter(None, map(item.child, range(item.childCount())))
            return {group.text(0).partition(" ")[0]: group for group in children}

        if item.listed:
            unfolded = {title for title, group in groups().items() if group.isExpanded()}
            item.takeChildren()
            item.listed = False
            item.setIcon(0, icon(kind_icon(item.key), "accent"))
            self._list_containers(item)
            for title, group in groups().items():
                group.setExpanded(title in unfolded)

    def _open(self, item: QTreeWidgetItem) -> None:
        if isinstance(item, _FileItem | _ContainerItem):
            self.opened.emit(item.key, item.content.number if isinstance(item, _ContainerItem) else None)
        else:
            item.setExpanded(not item.isExpanded())

    def _show_menu(self, point: QPoint) -> None:
        item = self.tree.itemAt(point)
        if not isinstance(item, _FileItem | _ContainerItem):
            return
        key, number = item.key, item.content.number if isinstance(item, _ContainerItem) else None
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.addAction("Edit", lambda: self.opened.emit(key, number))
        menu.addAction("Show the Bytes", lambda: self.bytes_wanted.emit(key, number))
        if number is None:
            menu.addAction("Delete from the Game", lambda: self.deleted.emit(key))
        menu.popup(self.tree.viewport().mapToGlobal(point))

    def _list_containers(self, item: QTreeWidgetItem) -> None:
        if not isinstance(item, _FileItem) or item.listed or self._game is None:
            return
        item.listed = True
        item.setChildIndicatorPolicy(QTreeWidgetItem.ChildIndicatorPolicy.DontShowIndicatorWhenChildless)
        try:
            contents = list_contents(self._game.containers(item.key), self._game.code_page)
        except FileError:
            item.setIcon(0, icon("alert-circle", "error"))
            self.preview.show_file(self._game, item.key)
            return
        groups = {title: QTreeWidgetItem([title]) for title, _ in _GROUPS.values()}
        for content in contents.by_number.values():
            _ContainerItem(groups[_GROUPS[content.role][0]], item.key, content)
        for title, symbol in dict(_GROUPS.values()).items():
            if groups[title].childCount():
                groups[title].setText(0, f"{title} ({groups[title].childCount()})")
                groups[title].setIcon(0, icon(symbol, "muted"))
                item.addChild(groups[title])
        if self.filter.text():
            _filter(item, self.filter.text().casefold().split(), item.key)

    def _apply_filter(self) -> None:
        _filter(self.tree.invisibleRootItem(), self.filter.text().casefold().split(), "")

    def _show_preview(self, item: QTreeWidgetItem | None) -> None:
        if self._game and isinstance(item, _ContainerItem):
            self.preview.show_container(self._game, item.key, item.content)
        elif self._game and isinstance(item, _FileItem):
            self.preview.show_file(self._game, item.key)
        else:
            self.preview.clear()


def _filter(item: QTreeWidgetItem, words: list[str], path: str) -> bool:
    """Shows what has every word somewhere on its path, and whatever leads there."""
    path = f"{path} {item.text(0)} {item.text(1)}".casefold()
    matches = all(word in path for word in words)
    children = [item.child(row) for row in range(item.childCount())]
    leads_to_match = any([_filter(child, words, path) for child in children if child])  # noqa: C419
    item.setHidden(not (matches or leads_to_match))
    if leads_to_match and not matches:
        item.setExpanded(True)
    return matches or leads_to_match
