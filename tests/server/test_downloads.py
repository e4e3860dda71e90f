import json

from tests.site import manage
from tests.visitors import Visitor, play_one


def test_all_my_matches_stream_as_lines_that_replay_reads(site, tmp_path):
    me, other, codes = site.player(), site.player(), []
    for _ in range(3):
        codes.append(me.open_table())
        other.post(f"/matches/{codes[-1]}/join/")
        play_one([me.watch(codes[-1]), other.watch(codes[-1])], seed="a" * 32)
    for code in codes[:2]:
        me.post(f"/matches/{code}/act/", action="resign")
    response = me.http.get("/matches/mine.jsonl")
    assert response.headers["transfer-encoding"] == "chunked"
    plain = me.http.get("/matches/mine.jsonl", headers={"Accept-Encoding": "identity"})
    assert [one.headers.get("content-encoding") for one in (response, plain)] == ["gzip", None]
    assert response.text == plain.text
    assert f"ludo-{me.name}.jsonl" in response.headers["content-disposition"]
    assert [json.loads(line)["code"] for line in response.text.splitlines()] == codes[1::-1]
    result = manage(tmp_path, "replay", "--check-dice", "-", stdin=response.text)
    assert (result.returncode, result.stdout.count('"seeds": 1')) == (0, 2)
    assert site.player().http.get("/matches/mine.jsonl").text == ""
    assert Visitor(site).http.get("/matches/mine.jsonl").url.path == "/accounts/login/"

    for _ in range(10):
        last = me.http.get("/matches/mine.jsonl")
    assert (last.status_code, "wait 60 minutes" in last.text) == (429, True)
