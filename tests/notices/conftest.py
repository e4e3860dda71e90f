import pytest

from games.notices import sender
from tests.notices.phones import Phone, Service


@pytest.fixture
def service(settings, tmp_path, monkeypatch):
    with Service(tmp_path) as service:
        settings.PUSH_HOSTS = [service.host]
        monkeypatch.setenv("SSL_CERT_FILE", str(service.trusted))
        yield service


@pytest.fixture
def phone(client, service, time, bob):
    """Bob's. `buzzes` lets time pass, and gives what has reached it meanwhile."""
    phone = Phone(f"https://{service.host}/bob")
    client.force_login(bob)
    client.post("/accounts/alerts/on/", phone.form)

    def buzzes(**span):
        time.run_for(**span or {"seconds": 20})
        time.run_for(seconds=3)
        service.received.clear()
        sender.send_due()
        return [phone.read(body)["body"] for _path, _headers, body in service.received]

    phone.buzzes = buzzes
    return phone
