import gzip
import json
from pathlib import Path

from django.contrib.staticfiles import finders


def test_every_compressed_file_holds_just_what_the_plain_one_does(site):
    packed = list((site.data_dir / "static").rglob("*.gz"))
    assert packed
    for file in packed:
        assert gzip.decompress(file.read_bytes()) == file.with_suffix("").read_bytes(), file


def test_the_sites_own_code_is_minified_and_a_library_is_sent_whole(site):
    names = json.loads((site.data_dir / "static" / "staticfiles.json").read_text())["paths"]
    http = site.player().http

    def sent(name):
        response = http.get(f"/static/{names[name]}", headers={"Accept-Encoding": "gzip"})
        assert response.headers["Content-Encoding"] == "gzip"
        return response.content

    swagger = "ninja/swagger-ui-bundle.js"
    assert len(sent(swagger)) >= Path(finders.find(swagger)).stat().st_size
    assert len(sent("table/sound.js")) < Path(finders.find("table/sound.js")).stat().st_size
