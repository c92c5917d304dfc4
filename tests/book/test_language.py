import re

import pytest

from lampline import BadInputError
from lampline.book.language import MODEL, language

ENGLISH = MODEL.read_text(encoding="utf-8")


@pytest.mark.parametrize("name", ["de", "es", "FR"])
def test_a_translation_fills_in_all_that_english_does(name):
    def blanks(say):
        return {
            key: [sorted(re.findall("{.*?}", text)) for text in texts] for key, texts in say.phrases.items()
        }

    assert blanks(language(name)) == blanks(language())


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_table_reads_as_editors_save_it(tmp_path, encoding):
    (file := tmp_path / "mine.toml").write_text(
        ENGLISH.replace("Answer on", "Lösning på"), encoding, newline="\r\n"
    )
    assert language(str(file))("answer_on_page", page="{7}") == "Lösning på page {7}"


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ("notes =", "notez =", "unknown: notez"),
        ("{page}", "{seite}", "answer_on_page has {seite}"),
        ('"Notes"', "3", "notes must be a text"),
        ('  "No bulb may touch the 0. Cross out its neighbours.",', "", "lightup.example must have 4 stages"),
        ('"Notes"', "Notes", "line 11"),
    ],
)
def test_a_fault_in_a_table_is_named(tmp_path, old, new, complaint):
    (file := tmp_path / "mine.toml").write_text(ENGLISH.replace(old, new), "utf-8")
    with pytest.raises(BadInputError, match=f"mine.toml.*{re.escape(complaint)}"):
        language(str(file))


def test_a_missing_phrase_is_asked_for_when_it_is_printed(tmp_path):
    (file := tmp_path / "mine.toml").write_text(ENGLISH.replace('hard = "hard"', ""), "utf-8")
    say = language(str(file))
    assert say.grade("easy") == "Easy"
    with pytest.raises(BadInputError, match=r"mine\.toml lacks the phrase grades\.hard"):
        say.grade("hard")


def test_a_table_may_be_based_on_another(tmp_path):
    (file := tmp_path / "mine.toml").write_text('based_on = "de"\nback_cover = ["Eins", "{aim}!"]')
    say = language(str(file))
    assert (say("answers"), say.each("back_cover", aim="Zwei")) == ("Lösungen", ["Eins", "Zwei!"])


def test_a_table_of_the_first_release_names_a_meander_without_doubles_in_its_own_words(tmp_path):
    (file := tmp_path / "mine.toml").write_text(re.sub("name_without_doubles.*", "", ENGLISH), "utf-8")
    assert language(str(file))("meander.name_without_doubles") == "Meander (Simple Loop)"
