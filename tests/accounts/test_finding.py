import pytest

from accounts.models import User

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(
    ("name", "typed"),
    [("Óscar", "óscar"), ("Иван", "ИВАН"), ("Weiß", "WEISS"), ("علي ٣", " علي  3"), ("Jo❤️", "jo❤")],
)
def test_a_name_is_found_however_it_is_typed(name, typed):
    user = User.objects.create_user("someone", display_name=name)
    assert list(User.objects.meant_by(typed)) == [user]
    assert list(User.objects.matching(typed.strip()[:2])) == [user]


def test_a_name_means_both_its_username_and_those_who_show_it():
    first = User.objects.create_user("Asha")
    second = User.objects.create_user("Asha27", display_name="asha")
    assert set(User.objects.meant_by("ASHA")) == {first, second}


def test_a_new_name_is_found_and_the_old_one_is_not():
    user = User.objects.create_user("someone", display_name="Óscar")
    user.display_name = "Ángel"
    user.save(update_fields=["display_name"])
    assert list(User.objects.meant_by("ángel")) == [user]
    assert not User.objects.meant_by("óscar")


@pytest.mark.parametrize("typed", ["", " ", "\0", "\ufe0f"])
def test_no_name_finds_nobody(typed):
    User.objects.create_user("someone")
    assert not User.objects.meant_by(typed)
    assert not User.objects.matching(typed)


@pytest.mark.parametrize(("urdu", "arabic"), [("علی", "علي"), ("کریم", "كَريم"), ("احمد", "أحمد")])
def test_urdu_and_arabic_keyboards_find_each_others_names(urdu, arabic):
    both = {
        User.objects.create_user(f"u{n}", display_name=one) for n, one in enumerate([urdu, arabic])
    }
    assert set(User.objects.meant_by(urdu)) == set(User.objects.meant_by(arabic)) == both
