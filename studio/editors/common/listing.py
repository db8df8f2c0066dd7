"""The four things that an outline does to a row of a table, as named undo steps."""

from collections.abc import Callable
from dataclasses import dataclass

from core.edit.change import Change
from core.game.game import Game
from studio.editors.common.editor import Editor


@dataclass(frozen=True)
class Listing:
    """The edits take the game and the row's index. `copy_at` tells where the copy of a row has gone."""

    editor: Editor
    noun: str
    rename_edit: Callable[[Game, int, bytes], Change] | None
    duplicate_edit: Callable[[Game, int], Change]
    move_edit: Callable[[Game, int, int], Change]
    delete_edit: Callable[[Game, int], Change]
    copy_at: Callable[[int], int]

    def rename(self, index: int, text: str) -> None:
        if edit := self.rename_edit:
            self.editor.apply_in_steps(
                f"Rename {self.noun}", lambda game: edit(game, index, game.code_page.encode(text))
            )

    def duplicate(self, index: int, select: Callable[[int], object]) -> None:
        self.editor.apply_in_steps(
            f"Duplicate {self.noun}",
            lambda game: self.duplicate_edit(game, index),
            then=lambda: select(self.copy_at(index)),
        )

    def move(self, index: int, place: int, select: Callable[[int], object]) -> None:
        self.editor.apply_in_steps(
            f"Reorder {self.noun}s",
            lambda game: self.move_edit(game, index, place),
            then=lambda: select(place),
        )

    def delete(self, index: int) -> None:
        self.editor.apply_in_steps(f"Delete {self.noun}", lambda game: self.delete_edit(game, index))
