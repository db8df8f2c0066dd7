import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.edit.change import Change, Created, Deleted, Patched
from core.edit.revision import Revision
from core.formats.container import ContainerList
from core.formats.errors import FileError


class Originals:
    def __init__(self):
        self.files = {"a.set": [b"0", None, b"2"], "data/b.set": [b"b"]}

    def containers(self, key):
        return ContainerList(key, self.files[key])


START = Revision(Originals())


def contents(revision):
    files = {key: revision.containers(key) for key in revision.keys()}  # noqa: SIM118
    return {key: {n: file.read(n) for n in range(file.count) if file.has(n)} for key, file in files.items()}


def test_a_patch_replaces_adds_and_removes_without_shifting_numbers():
    file = START.changed(Change({"a.set": Patched({0: None, 1: b"", 5: b"5"})})).containers("a.set")
    assert (file.count, [n for n in range(7) if file.has(n)]) == (6, [1, 2, 5])
    assert [file.read(n) for n in (1, 2, 5)] == [b"", b"2", b"5"]
    with pytest.raises(FileError, match=r"a\.set, container 0: that container is a gap"):
        file.read(0)
    assert START.containers("a.set").read(0) == b"0"


def test_undoing_an_added_container_brings_the_count_back():
    change = Change({"a.set": Patched({3: b"3"})})
    assert START.changed(change).changed(START.since(START.changed(change))).containers("a.set").count == 3


def test_a_file_created_and_deleted_leaves_no_trace():
    change = Change({"new.set": Created([b"x"])})
    assert START.changed(change).changed(START.since(START.changed(change))).change == Change()


def test_a_missing_file_cannot_be_patched():
    with pytest.raises(FileError, match=r"none\.set: the game has no such file"):
        START.changed(Change({"none.set": Patched({0: b""})}))


@pytest.mark.parametrize("key", ["", "A.SET", "../a.set", "/a.set", "c:a.set", "a\\b.set", "a//b.set"])
def test_a_key_is_a_lower_case_path_inside_the_game(key):
    with pytest.raises(FileError, match="key"):
        Change({key: Deleted()})


items = st.none() | st.binary(max_size=2)
created = st.builds(Created, st.lists(items, max_size=4))
any_change = created | st.just(Deleted()) | st.builds(Patched, st.dictionaries(st.integers(0, 5), items))


@given(st.data())
def test_changes_sum_and_invert(data):
    revision, total, undos = START, Change(), []
    for _ in range(4):
        keys = data.draw(st.sets(st.sampled_from(["a.set", "data/b.set", "c.set"])))
        change = Change(
            {key: data.draw(any_change if revision.has(key) else created) for key in sorted(keys)}
        )
        undos.append((revision.since(revision.changed(change)), contents(revision)))
        revision, total = revision.changed(change), total + change
    assert contents(START.changed(total)) == contents(revision)
    for undo, before in reversed(undos):
        revision = revision.changed(undo)
        assert contents(revision) == before
