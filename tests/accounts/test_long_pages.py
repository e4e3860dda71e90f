from accounts.models import SiteSettings
from tests.site import Site

EMOJI = "🎲"  # no character takes more bytes in a form


def test_the_sites_pages_can_be_as_long_as_their_limits_in_any_script(tmp_path):
    with Site(tmp_path) as site:
        admin = site.player()
        site.query("UPDATE accounts_user SET is_staff = true, is_superuser = true")
        form = {
            name: EMOJI * SiteSettings._meta.get_field(name).max_length
            for name in ("name", "about", "privacy", "contact", "notice")
        }
        admin.post("/admin/accounts/sitesettings/", sign_up="open", **form)
        assert site.query(f"SELECT {', '.join(form)} FROM accounts_sitesettings") == [form]
