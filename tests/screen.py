import re

WAIT = "<!-- wait -->"
_SWAP = re.compile(r'<(\w+) (?:id="([\w-]+)" )?hx-swap-oob="([^"]+)"(?: id="([\w-]+)")?')


class Screen:
    """Keeps a table up to date with the regions that are pushed, as htmx does."""

    def __init__(self):
        self.table = ""

    def read(self, message):
        """The whole table if the message is about that, and otherwise the message."""
        if 'id="table"' in message:
            self.table = message.replace(' hx-swap-oob="morph"', "", 1)
        elif 'id="turn"' in message:
            for swap in _SWAP.finditer(message):
                self._swap(swap[3], swap[2] or swap[4], message[slice(*_span(message, swap))])
        else:
            return message
        return self.table

    def _swap(self, style, name, html):
        target = re.search(rf'<(\w+) id="{name or style.split("#")[1]}"[^>]*>', self.table)
        start, end = _span(self.table, target)
        if style == "morph":
            html = html.replace(' hx-swap-oob="morph"', "")
        elif style == "delete":
            html = ""
        else:
            start = end = target.end()
            html = html[html.index(">") + 1 : html.rindex("<")]
        self.table = self.table[:start] + html + self.table[end:]


def _span(html, opening):
    depth = 0
    for tag in re.compile(rf"<(/?){opening[1]}\b[^>]*>").finditer(html, opening.start()):
        depth += -1 if tag[1] else 1
        if not depth:
            return opening.start(), tag.end()
    raise AssertionError(f"{opening[0]} is never closed")
