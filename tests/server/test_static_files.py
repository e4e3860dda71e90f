import gzip
from pathlib import Path

import ninja

from tests.site import ROOT


def test_every_compressed_file_holds_just_what_the_plain_one_does(site):
    packed = list((site.data_dir / "static").rglob("*.gz"))
    assert packed
    for file in packed:
        assert gzip.decompress(file.read_bytes()) == file.with_suffix("").read_bytes(), file


def test_the_sites_own_code_is_minified_and_a_library_is_sent_as_it_came(site):
    http = site.player().http
    swagger = Path(ninja.__file__).with_name("static") / "ninja" / "swagger-ui-bundle.js"
    sent = http.get("/static/ninja/swagger-ui-bundle.js")
    assert (sent.headers["Content-Encoding"], sent.content) == ("gzip", swagger.read_bytes())
    source = (ROOT / "static" / "table" / "sound.js").read_bytes()
    assert 0 < len(http.get("/static/table/sound.js").content) < len(source)
