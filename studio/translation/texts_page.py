"""The table of texts, with a search above it and the chosen row in full below."""

from PySide6.QtCore import QModelIndex, Qt
from PySide6.QtWidgets import (
    QAbstractItemDelegate,
    QComboBox,
    QFormLayout,
    QHBoxLayout,
    QHeaderView,
    QLineEdit,
    QSizePolicy,
    QTableView,
    QVBoxLayout,
    QWidget,
)

from studio.editors.common.messages import sentence
from studio.translation.caption_dialog import CaptionDialog
from studio.translation.model import COLUMNS, SHOWN, TRANSLATION, RowsModel
from studio.widgets import button, label, present


class _Table(QTableView):
    """After an edit, Enter goes on to the next row."""

    def closeEditor(self, editor: QWidget, hint: QAbstractItemDelegate.EndEditHint) -> None:
        super().closeEditor(editor, hint)
        below = self.currentIndex().siblingAtRow(self.currentIndex().row() + 1)
        if hint == QAbstractItemDelegate.EndEditHint.SubmitModelCache and below.isValid():
            self.setCurrentIndex(below)


class TextsPage(QWidget):
    def __init__(self, model: RowsModel) -> None:
        super().__init__()
        self.model = model
        self._films = sorted(model.clerk.sheet.translator.films.keys)
        self.search = QLineEdit(placeholderText="Search", clearButtonEnabled=True)
        self.shown = QComboBox()
        self.shown.addItems(SHOWN)
        self.details = {name: label(wrap=True) for name in ("Source", "Translation", "Context", "Problem")}
        self.table = self._new_table()
        self._lay_out()
        self.search.textChanged.connect(self._filter)
        self.shown.currentIndexChanged.connect(self._filter)
        model.changed.connect(self._describe)
        model.changed.connect(lambda: self.table.viewport().update())
        self.table.selectionModel().currentChanged.connect(self._describe)
        self.setFocusProxy(self.table)
        self._describe()

    def go_to(self, id: str) -> None:
        if not self.model.place_of(id).isValid():
            self.search.clear()
            self.shown.setCurrentIndex(0)
        if (cell := self.model.place_of(id)).isValid():
            self.table.setCurrentIndex(cell)

    def _new_table(self) -> QTableView:
        table = _Table(wordWrap=False)
        table.setAlternatingRowColors(True)
        table.setTabKeyNavigation(False)
        table.setModel(self.model)
        table.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        table.verticalHeader().hide()
        header = table.horizontalHeader()
        header.setDefaultSectionSize(self.fontMetrics().horizontalAdvance("n" * 11))
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        header.setHighlightSections(False)
        for name in ("source", "translation"):
            header.setSectionResizeMode(COLUMNS.index(name), QHeaderView.ResizeMode.Stretch)
        return table

    def _lay_out(self) -> None:
        add = button("Add Caption…", self._ask_for_caption)
        add.setEnabled(bool(self._films))
        above, form = QHBoxLayout(), QFormLayout()
        above.addWidget(self.search, 1)
        above.addWidget(self.shown)
        above.addWidget(add)
        for title, words in self.details.items():
            words.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
            words.setAlignment(Qt.AlignmentFlag.AlignTop)
            words.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
            words.setFixedHeight(2 * self.fontMetrics().lineSpacing())
            name = label(title, "muted")
            name.setAlignment(Qt.AlignmentFlag.AlignTop)
            form.addRow(name, words)
        form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 6, 0, 0)
        column.addLayout(above)
        column.addWidget(self.table, 1)
        column.addLayout(form)

    def _filter(self) -> None:
        self.model.filter(self.search.text(), self.shown.currentText())

    def _describe(self, _: QModelIndex | None = None) -> None:
        model = self.model
        if not self.table.currentIndex().isValid() and model.rowCount():
            self.table.setCurrentIndex(model.index(0, TRANSLATION))
        texts = ["", "", "", ""]
        if (index := self.table.currentIndex()).isValid():
            row, problem = model.row(index), model.problem(index)
            fault = sentence(problem.verdict[:1].upper() + problem.verdict[1:]) if problem else ""
            texts = [row.source, row.translation, row.id if row.kind == "caption" else row.context, fault]
        for words, text in zip(self.details.values(), texts, strict=True):
            words.setText(text)

    def _ask_for_caption(self) -> None:
        dialog = CaptionDialog(self, self._films)

        def add() -> None:
            self.model.edit(dialog.id, "translation", dialog.words.text())
            self.shown.setCurrentIndex(0)
            self.search.setText(dialog.id.partition("/")[0])

        dialog.accepted.connect(add)
        present(dialog)
