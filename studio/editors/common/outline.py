"""A list or tree of a file's things, with add, duplicate, rename, reorder and delete."""

import functools
from collections.abc import Callable, Hashable, Mapping, Sequence
from enum import Flag, auto
from typing import Any, NamedTuple

from PySide6.QtCore import QAbstractItemModel, QModelIndex, QPersistentModelIndex, Qt, Signal
from PySide6.QtGui import QAction, QDropEvent, QIcon, QKeyEvent
from PySide6.QtWidgets import (
    QHeaderView,
    QLineEdit,
    QMenu,
    QStyledItemDelegate,
    QTreeWidget,
    QTreeWidgetItem,
    QVBoxLayout,
    QWidget,
)

from studio.editors.common.keys import is_enter
from studio.editors.common.panes import Tools
from studio.theme import icon


class Can(Flag):
    NOTHING = 0
    RENAME = auto()
    DUPLICATE = auto()
    MOVE = auto()
    DELETE = auto()
    ALL = RENAME | DUPLICATE | MOVE | DELETE


class Node(NamedTuple):
    """`id` is the editor's own, and unique in the tree. `detail` stands at the right."""

    id: Hashable
    text: str
    icon: str | None = None
    can: Can = Can.ALL
    children: Sequence["Node"] = ()
    detail: str = ""


_ITEM_FLAGS = QTreeWidgetItem().flags() | Qt.ItemFlag.ItemIsEditable


class _Item(QTreeWidgetItem):
    node = Node(None, "")


def _names_to(item: QTreeWidgetItem | None) -> list[str]:
    return [*_names_to(item.parent()), item.text(0).casefold()] if item else []


class _Renamer(QStyledItemDelegate):
    """Leaves the tree as it is: it changes when the file has."""

    typed = Signal(str)

    def setModelData(
        self, editor: QWidget, model: QAbstractItemModel, index: QModelIndex | QPersistentModelIndex
    ) -> None:
        if isinstance(editor, QLineEdit) and editor.isModified():
            editor.setModified(False)
            self.typed.emit(editor.text())


class _Tree(QTreeWidget):
    dragged = Signal(int)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if (
            is_enter(event)
            and self.state() != QTreeWidget.State.EditingState
            and (item := self.currentItem())
        ):
            self.itemDoubleClicked.emit(item, 0)
        else:
            super().keyPressEvent(event)

    def dropEvent(self, event: QDropEvent) -> None:
        item, under = self.currentItem(), self.itemAt(event.position().toPoint())
        event.ignore()
        self.stopAutoScroll()
        self.setState(QTreeWidget.State.NoState)
        self.viewport().update()
        if item and under and under.parent() is item.parent():
            row = self.indexFromItem(item).row()
            below = event.position().y() > self.visualItemRect(under).center().y()
            gap = self.indexFromItem(under).row() + below
            self.dragged.emit(gap - (gap > row))


class Outline(QWidget):
    """Its signals give nodes' ids, and only for the user's acts. `adders` are the items of its Add button."""

    chosen = Signal(object)
    opened = Signal(object)
    renamed = Signal(object, str)
    duplicated = Signal(object)
    moved = Signal(object, int)
    """To end up at that place among its siblings."""
    deleted = Signal(object)

    def __init__(self, adders: Mapping[str, Callable[[], object]]) -> None:
        super().__init__()
        self._items: dict[Hashable, _Item] = {}
        self._quiet = False
        self._icon = functools.cache(lambda name: icon(name, "muted"))
        self.tree = _Tree(columnCount=2)
        self.tools = Tools(self)
        self._set_up_tree()
        self._add_adders(adders)
        add = self.tools.add
        self._actions: list[tuple[Can, QAction]] = [
            (
                Can.DUPLICATE,
                add("Duplicate", "content-copy", lambda: self.duplicated.emit(self.current), "Ctrl+D"),
            ),
            (Can.RENAME, add("Rename", "form-textbox", self.begin_rename, "F2")),
            (Can.MOVE, add("Move Up", "arrow-up", lambda: self._move(self._row() - 1), "Alt+Up")),
            (Can.MOVE, add("Move Down", "arrow-down", lambda: self._move(self._row() + 1), "Alt+Down")),
            (Can.DELETE, add("Delete", "delete-outline", lambda: self.deleted.emit(self.current), "Del")),
        ]
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(0)
        column.addWidget(self.tools)
        column.addWidget(self.tree)
        self._enable()

    @property
    def current(self) -> Any:
        item = self.tree.currentItem()
        return item.node.id if isinstance(item, _Item) else None

    @property
    def current_name(self) -> str:
        """Empty for a heading, or for something that has only a number."""
        item = self.tree.currentItem()
        return item.node.text if isinstance(item, _Item) and Can.RENAME in item.node.can else ""

    def choose_named(self, path: Sequence[str]) -> None:
        """As if the user had: the outermost node with the last name, below nodes with the others."""
        wanted = [name.casefold() for name in path]
        for item in sorted(self._items.values(), key=lambda each: len(_names_to(each))):
            if _names_to(item)[-len(wanted) :] == wanted and Can.RENAME in item.node.can:
                self.tree.setCurrentItem(item)
                return

    def show_nodes(self, nodes: Sequence[Node]) -> None:
        """Keeps the current node, by its id, and what is unfolded."""
        current, self._items, self._quiet = self.current, {}, True
        self._fill(self.tree.invisibleRootItem(), nodes)
        # Empty cells take as long to paint as full ones.
        self.tree.setColumnHidden(1, not any(item.node.detail for item in self._items.values()))
        self.select(current)

    def select(self, id: Hashable) -> None:
        item, self._quiet = self._items.get(id), True
        self.tree.setCurrentIndex(self.tree.indexFromItem(item) if item else QModelIndex())
        self._quiet = False
        self._enable()

    def share_keys(self, widget: QWidget) -> None:
        """Lets the keys that duplicate, rename and reorder work there too. Delete is left to the widget."""
        widget.addActions([action for needed, action in self._actions if needed is not Can.DELETE])

    def begin_rename(self) -> None:
        if item := self.tree.currentItem():
            self.tree.editItem(item, 0)

    def _set_up_tree(self) -> None:
        tree, renamer = self.tree, _Renamer(self)
        tree.setHeaderHidden(True)
        tree.setUniformRowHeights(True)
        tree.setIndentation(14)
        tree.setExpandsOnDoubleClick(False)
        tree.setEditTriggers(QTreeWidget.EditTrigger.NoEditTriggers)
        tree.setDragDropMode(QTreeWidget.DragDropMode.InternalMove)
        tree.setItemDelegate(renamer)
        tree.header().setStretchLastSection(False)
        tree.header().setMinimumSectionSize(0)
        tree.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        tree.header().setSectionResizeMode(1, QHeaderView.ResizeMode.ResizeToContents)
        renamer.typed.connect(lambda text: self.renamed.emit(self.current, text))
        tree.currentItemChanged.connect(self._choose)
        tree.itemDoubleClicked.connect(lambda: self.opened.emit(self.current))
        tree.dragged.connect(self._move)

    def _add_adders(self, adders: Mapping[str, Callable[[], object]]) -> None:
        actions = [self.tools.new_action(text, "plus", run) for text, run in adders.items()]
        if len(actions) > 1:
            menu = QMenu(self)
            menu.addActions(actions)
            self.removeAction(self.tools.add("Add", "plus", lambda: self.tools.pop_up(menu)))
        else:
            self.tools.addActions(actions)

    def _fill(self, parent: QTreeWidgetItem, nodes: Sequence[Node]) -> None:
        while parent.childCount() > len(nodes):
            parent.takeChild(parent.childCount() - 1)
        for row, node in enumerate(nodes):
            item = parent.child(row)
            if isinstance(item, _Item):
                self._label(item, node)
            else:
                # It joins the tree last, which would otherwise hear of each change.
                item = _Item()
                item.setFlags(_ITEM_FLAGS)
                self._label(item, node)
                parent.addChild(item)
                if len(nodes) == 1:
                    item.setExpanded(True)
            self._items[node.id] = item
            self._fill(item, node.children)

    def _label(self, item: _Item, node: Node) -> None:
        was, item.node = item.node, node
        if was.text != node.text:
            item.setText(0, node.text)
        if was.detail != node.detail:
            item.setText(1, node.detail)
        if was.icon != node.icon:
            item.setIcon(0, self._icon(node.icon) if node.icon else QIcon())

    def _choose(self) -> None:
        if not self._quiet:
            self._enable()
            if self.current is not None:
                self.chosen.emit(self.current)

    def _row(self) -> int:
        return self.tree.currentIndex().row()

    def _move(self, place: int) -> None:
        item = self.tree.currentItem()
        if isinstance(item, _Item) and Can.MOVE in item.node.can:
            siblings = (item.parent() or self.tree.invisibleRootItem()).childCount()
            if place != self._row() and 0 <= place < siblings:
                self.moved.emit(item.node.id, place)

    def _enable(self) -> None:
        item = self.tree.currentItem()
        for needed, action in self._actions:
            action.setEnabled(isinstance(item, _Item) and needed in item.node.can)
