from concurrent.futures import CancelledError
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.analysis.translation.code_pages import choose_code_page
from core.analysis.translation.making import make_translation_mod
from core.analysis.translation.translating import Translator
from core.formats.errors import LimitError
from core.formats.puppets.reader import PuppetFile
from core.formats.scripts.tokens import TEXT, read_tokens
from core.formats.text import CodePage
from tests.support.translating import handler, make_game, puppet

ROMAN, POLISH, RUSSIAN, JAPANESE = CodePage


def translated(translator, words, code_page=None):
    """`words` are by source text."""
    rows = [replace(row, translation=words.get(row.source, "")) for row in translator.table()]
    result = translator.translate(rows, code_page or translator.code_page(rows))
    return translator.game.changed(result.change), result.problems


def literals(game, key="ann.pup"):
    file = game.containers(key)
    script = PuppetFile(file).scripts[0].script if key.endswith(".pup") else 2
    return [token.text for token in read_tokens(file.read(script)) if token.kind == TEXT]


def test_no_translation_loses_a_voice_or_takes_another(tmp_path):
    lines = [("a", "One"), ("b", "Two"), ("c", "one"), ("two", "Three"), ("e", "*note")]
    spoken = ["a", "ONE", "Two", "c", "Three", "*note", "Mute", "b"]
    offered = ["Yes", "yes", "No", "Nay", "Hush", "Two"]
    script = [f'say ("{each}")' for each in spoken] + [f'puppetbevel ("{each}", 1)' for each in offered]
    plan = puppet(lines, handler(" ; ".join(script)), [("y", "Yes"), ("nay", "No"), ("t", "Two")])
    post = "code say (t) ; puppetspeak (t) ; endcode ; " + handler('say ("Three") ; puppetbevel ("No", 1)')
    translator = Translator(make_game(tmp_path, post, {"ann.pup": plan}))

    def heard(game):
        file, own, outside = (
            PuppetFile(game.containers("ann.pup")),
            literals(game),
            literals(game, "bootfile"),
        )
        return [file.find_line(each) for each in own[: len(spoken)] + outside[:1]] + [
            file.find_player_voice(each) for each in own[len(spoken) :] + outside[1:]
        ]

    rows, before = translator.table(), heard(translator.game)
    assert before.count(None) == 2
    words = st.sampled_from(
        ["", "Да", "Да ", "a", "B", "one", "Two", "Mute", "No", "nay", "y", "*note", "Hush"]
    )

    @given(st.lists(words, min_size=len(rows), max_size=len(rows)))
    def check(choices):
        filled = [replace(row, translation=word) for row, word in zip(rows, choices, strict=True)]
        game = translator.game.changed(translator.translate(filled, RUSSIAN).change)
        assert heard(game) == before
        shown = {row.id: row.source.strip() for row in Translator(game).table()}
        for row in filled:
            if "/line/" in row.id and row.translation != "*note":
                assert shown[row.id] == (row.translation.strip() or row.source)

    check()


def test_both_sides_change_in_both_copies_of_a_puppet(tmp_path):
    plan = puppet([("a", "Hello")], handler('puppetspeak ("hello") ; puppetbevel ("Yes", 1)'), [("y", "Yes")])
    translator = Translator(make_game(tmp_path, files={"one/ann.pup": plan, "two/ann.pup": plan}))
    game, problems = translated(translator, {"Hello": "Привет", "Yes": "Да"})
    assert (problems, len(translator.table()), game.code_page) == ([], 2, RUSSIAN)
    for key in ("one/ann.pup", "two/ann.pup"):
        file, wanted = PuppetFile(game.containers(key)), [RUSSIAN.encode("Привет"), RUSSIAN.encode("Да")]
        assert literals(game, key) == [row.text for row in (*file.lines, *file.player_voices)] == wanted


def test_a_literal_that_names_something_stays_beside_its_shown_double(tmp_path):
    translator = Translator(make_game(tmp_path, handler('notedialog ("lamp") ; propvisible ("lamp", true)')))
    assert literals(translated(translator, {"lamp": "Lampe"})[0], "bootfile") == [b"Lampe", b"lamp"]


def test_untranslated_text_is_converted_and_what_is_lost_is_reported(tmp_path):
    plan = puppet([("a", "Wait—no"), ("b", "Café"), ("c", "Hi")], handler('puppetspeak ("Café")'))
    game, problems = translated(Translator(make_game(tmp_path, files={"ann.pup": plan})), {"Hi": "Привет"})
    shown = [RUSSIAN.decode(line.text) for line in PuppetFile(game.containers("ann.pup")).lines]
    assert (shown, literals(game)) == (["Wait—no", "Cafe", "Привет"], [b"Cafe"])
    assert [(problem.row.source, "Cafe" in problem.cause) for problem in problems] == [("Café", True)]


@pytest.mark.parametrize(
    ("source", "words", "cause", "refused"),
    [
        ("Hi", "i" * 256, "256 bytes long; the limit is 255", True),
        ("Pose", "i" * 32, "the limit is 31", True),
        ("Hi", "Ж", "U+0416", True),
        ("Hi", "#NAME?", "formula", True),
        ("Hi", "??????, ???!", "question marks", True),
        ("Hi", "Ma?y dom", "question marks", True),
        ("Hi", "GrÃ¼ÃŸe", "garbled", True),
        ("Hi", "WWWW " * 25, "two lines", False),
        ("Hi", "12:00:00 PM", "a spreadsheet may have made", False),
        ("Hi", "*sigh*", "not shown", False),
        ("Yes", "W" * 44, "answer's row", False),
    ],
)
def test_a_bad_row_is_reported_and_the_others_count(tmp_path, source, words, cause, refused):
    script = handler('puppetparam (10, 50) ; puppetbevel ("Yes", 1) ; puppetbase ("Pose")')
    plan = puppet([("a", "Hi"), ("b", "Pose"), ("c", "Fine")], script)
    translator = Translator(make_game(tmp_path, files={"ann.pup": plan}))
    game, (problem,) = translated(translator, {source: words, "Fine": "Gut?\nJa!"}, ROMAN)
    assert (problem.row.source, cause in problem.cause, problem.refused) == (source, True, refused)
    now = [row.source for row in Translator(game).table()]
    assert ("Gut? Ja!" in now, source in now) == (True, refused)


@pytest.mark.parametrize(
    ("texts", "present", "wanted"),
    [
        (["Hello"], RUSSIAN, RUSSIAN),
        (["Grüße"], ROMAN, ROMAN),
        (["Grüße", "Tschüß", "Ж"], ROMAN, ROMAN),
        (["Привет", "\N{SNOWMAN}"], ROMAN, RUSSIAN),
        (["Привет"], JAPANESE, RUSSIAN),
        (["Żółw", "Góra"], ROMAN, POLISH),
        (["はい", "“…”"], ROMAN, JAPANESE),
        (["Grüße"], RUSSIAN, None),
        (["Żółw", "Привет"], ROMAN, None),
    ],
)
def test_the_code_page_is_chosen_only_when_there_is_one_sensible_choice(texts, present, wanted):
    if wanted:
        assert choose_code_page(texts, present) is wanted
    else:
        with pytest.raises(LimitError, match="choose a code page"):
            choose_code_page(texts, present)


def test_making_a_mod_can_be_cancelled_until_it_is_written(tmp_path):
    translator = Translator(make_game(tmp_path / "game", files={"ann.pup": puppet([("a", "Hello.")])}))
    rows, path = [replace(row, translation="Hallo.") for row in translator.table()], tmp_path / "de.dfmod"

    def cancel_at_the_last(words):
        if words == "Writing de.dfmod…":
            raise CancelledError

    with pytest.raises(CancelledError):
        make_translation_mod(translator, rows, None, tmp_path / "media", path, cancel_at_the_last)
    assert not path.exists()
