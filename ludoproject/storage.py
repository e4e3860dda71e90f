import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.files.storage import FileSystemStorage
from rcssmin import cssmin  # type: ignore[import-untyped]
from rjsmin import jsmin  # type: ignore[import-untyped]
from servestatic.storage import CompressedManifestStaticFilesStorage

# A whole line, which names a file in a folder beside its own.
_IMPORT = re.compile(r'^(?:@import url\(|import )"(\.\./\w+/[\w-]+\.(css|js))"\)?;$', re.MULTILINE)
# A function keeps each script's names, and its errors, to itself, as a module would.
_JOINED = {"css": "{}", "js": "(async () => {{\n{}}})();"}
_MINIFIERS: dict[str, Callable[[str], str]] = {".css": cssmin, ".js": jsmin}


class StaticStorage(CompressedManifestStaticFilesStorage):
    """Hashed and compressed files once they are collected, and the source files until then."""

    support_js_module_import_aggregation = True

    def stored_name(self, name: str) -> str:
        return super().stored_name(name) if self.hashed_files else name

    def post_process(self, paths: dict[str, Any], *args: Any, **options: Any) -> Iterator[Any]:
        """Join and minify before hashing, so that a name means one text in every encoding."""
        own = [name for name, (source, _) in paths.items() if _is_own_code(name, source)]
        packed = {} if options.get("dry_run") else {name: self._packed(name) for name in own}
        for name, text in packed.items():
            Path(self.path(name)).write_text(text, "utf-8")
            paths[name] = self, name
        yield from super().post_process(paths, *args, **options)

    def _packed(self, name: str) -> str:
        """With what it imports put into it, which neither Django nor ServeStatic can do.

        Apart, a table's scripts and styles would take 47 more requests, and 74 kB and not 33.
        """
        file = Path(self.path(name))

        def contents(line: re.Match[str]) -> str:
            return _JOINED[line[2]].format((file.parent / line[1]).read_text("utf-8"))

        text = file.read_text("utf-8")
        return _MINIFIERS[file.suffix](_IMPORT.sub(contents, text) if _IMPORT.match(text) else text)


def _is_own_code(name: str, source: FileSystemStorage) -> bool:
    """Libraries are left as they come. The minifier does not parse, and has cut Swagger's short."""
    is_own = Path(source.location) in settings.STATICFILES_DIRS and Path(name).parts[0] != "vendor"
    return is_own and Path(name).suffix in _MINIFIERS
