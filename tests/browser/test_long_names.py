"""Home keeps a name's words whole, and never cuts off its start."""

import pytest

from tests.browser.pages import open_at

# Whether a word is on one line, and within the box that shows it.
IS_WHOLE = """(box, word) => {
    const texts = document.createTreeWalker(box, NodeFilter.SHOW_TEXT), range = new Range();
    while (texts.nextNode() && !texts.currentNode.data.includes(word));
    const at = texts.currentNode.data.indexOf(word);
    range.setStart(texts.currentNode, at);
    range.setEnd(texts.currentNode, at + word.length);
    const [first, ...more] = range.getClientRects(), { left, right } = box.getBoundingClientRect();
    return !more.length && first.left > left - 1 && first.right < right + 1;
}"""


@pytest.mark.parametrize(
    ("language", "name"),
    [("ur", "Muhammad Abdurrahman Siddiqui"), ("en", "عبدالرحمن محمد صدیقی قریشی خان")],
)
def test_a_long_name_in_the_other_script_starts_whole(site, new_page, language, name):
    reader, other = site.player(), site.player()
    site.query(f"UPDATE accounts_user SET display_name = '{name}' WHERE username = '{other.name}'")
    for _table in range(2):
        table = f"/matches/{reader.open_table()}/"
        other.post(f"{table}join/")
    other.post(f"{table}act/", action="resign")
    reader.post("/language/", language=language)
    page = open_at(new_page(390, 664), reader, "/")
    assert page.locator("html").get_attribute("lang") == language
    for part in (".facts .hint", "#near .name"):
        assert page.locator(part).evaluate(IS_WHOLE, name.split()[0]), part
