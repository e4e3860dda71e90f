def test_rankings_begin_at_the_page_of_the_player_who_is_named(client, won, ann, bob, cat, dan):
    won(ann, bob, rolls=12), won(cat, dan, rolls=12)
    order = [row["name"] for row in client.get("/api/v1/rankings/").json()["results"]]
    page = client.get("/api/v1/rankings/", {"player": order[3].upper(), "limit": 2}).json()
    before = client.get(page["previous"]).json()
    assert [row["name"] for row in before["results"] + page["results"]] == order
    assert (before["previous"], page["next"]) == (None, None)
