"""A form that changes something stored, and never undoes a change that its page did not show."""

from collections.abc import Iterable, Mapping
from typing import Any
from urllib.parse import parse_qsl, urlencode

from django import forms
from django.utils.translation import gettext as _


class EditForm(forms.Form):
    """Its `initial` must be read under the lock that it is saved under."""

    # The values as they were when the page was drawn, by which an older tab is known.
    seen = forms.CharField(required=False, widget=forms.HiddenInput)
    _stored: Mapping[str, str] = {}

    def guard(self, names: Iterable[str]) -> None:
        """Call it once `initial` has the stored values of these fields."""
        self._stored = {name: self.as_text(name, self.initial) for name in names}
        self.fields["seen"].initial = urlencode(self._stored)

    def as_text(self, name: str, values: Mapping[str, Any]) -> str:
        """It must be the same whether the value was stored or typed."""
        return "" if values.get(name) is None else str(values[name])

    def as_stored(self, name: str) -> dict[str, Any]:
        """What the page would have sent, had it shown this field's stored value."""
        return {name: self.initial[name]}

    def catch_up(self) -> None:
        """Call it in `clean`. It shows a newer edit together with what was changed here."""
        seen = dict(parse_qsl(self.cleaned_data.get("seen", ""), keep_blank_values=True))
        typed = {name: self.as_text(name, self.cleaned_data) for name in self._stored}
        newer = [n for n, now in self._stored.items() if now not in (seen.get(n, now), typed[n])]
        if not newer:
            return
        shown = self.data = dict(self.data.items()) | {"seen": urlencode(self._stored)}
        for name in newer:
            if typed[name] == seen[name]:
                shown |= self.as_stored(name)
                self.cleaned_data.pop(name, None)
            else:
                clash = _("This was changed too. Saving again replaces that with yours.")
                self.add_error(name, clash)
        stale = _(
            "Nothing was saved, because something was changed after you opened this page. "
            "Check it below, and save again."
        )
        self.add_error(None, stale)
