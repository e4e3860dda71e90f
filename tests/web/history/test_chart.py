from games.ratings.models import RatingChange


def test_a_rating_that_never_changed_is_a_level_line_across_the_middle(client, won, ann, bob):
    won(ann, bob, rolls=40)
    assert RatingChange.objects.update(mu=1500, mu_before=1500)
    assert 'points="0.0,50.0 100.0,50.0"' in client.get("/players/ann/").text
