import json

import pytest

from core.folders import settings_folder
from studio.preferences import Preferences, PreferenceStore


@pytest.fixture
def stored(qapp):
    return settings_folder() / "studio.json"


def test_changes_are_written_by_themselves(qtbot, stored):
    store = PreferenceStore()
    store.update(theme="dark", recent=["Тест"])
    qtbot.waitUntil(stored.exists)
    assert PreferenceStore().values == Preferences(theme="dark", recent=["Тест"])


def test_a_failed_write_is_told_once_and_tried_again(stored):
    store, told = PreferenceStore(), []
    store.failed.connect(told.append)
    stored.mkdir()
    store.update(theme="dark")
    store.write()
    store.write()
    stored.rmdir()
    store.write()
    assert len(told) == 1 and PreferenceStore().values.theme == "dark"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_saved_by_any_editor_is_read(stored, encoding):
    stored.write_bytes('{\r\n"version": 1,\r\n"move_pace": 3}\r\n'.encode(encoding))
    assert PreferenceStore().values == Preferences(move_pace=3)


def test_a_bad_value_spoils_only_itself(stored):
    values = {"theme": "mauve", "voice_volume": 900, "recent": [3], "move_pace": True, "scaling": "sharp"}
    stored.write_text(json.dumps({"version": 1, **values}))
    assert PreferenceStore().values == Preferences(scaling="sharp")


@pytest.mark.parametrize(
    ("text", "cause"), [('{"version": 2}', "version 2"), ("{oops", "line 1"), ("[]", "no version")]
)
def test_a_newer_or_damaged_file_is_named_and_kept(stored, text, cause):
    stored.write_text(text)
    store = PreferenceStore()
    store.update(theme="dark")
    store.write()
    assert str(stored) in store.complaint
    assert cause in store.complaint
    assert stored.read_text() == text
