import pytest

from turnlog.domain.refusals import Malformed
from turnlog.infra.postgres.url import read_url

WRITABLE = "?target_session_attrs=read-write"


@pytest.mark.parametrize(
    ("given", "each"),
    [
        ("u:p%40@h/d?sslmode=require&keepalives=1&sslcert=", ["u:p%40@h/d?sslmode=require"]),
        ("", [""]),
        ("/d?host=/run/postgresql&port=5433", ["%2Frun%2Fpostgresql:5433/d"]),
        ("h/d?port=6", ["h:6/d"]),
        ("h:6/d?hostaddr=::1", ["[::1]:6/d"]),
        ("h?ssl=true", ["h?sslmode=require"]),
        ("u@[::1]:1,[::2]/d", [f"u@[::1]:1/d{WRITABLE}", f"u@[::2]/d{WRITABLE}"]),
        ("/d?host=a,b&port=1,2", [f"a:1/d{WRITABLE}", f"b:2/d{WRITABLE}"]),
        ("a,b?target_session_attrs=any", ["a?target_session_attrs=any", "b?target_session_attrs=any"]),
    ],
)
def test_a_url_becomes_one_for_each_host(given, each):
    assert read_url(f"postgres://{given}").urls == [f"postgres://{url}" for url in each]


@pytest.mark.parametrize(
    ("url", "named"),
    [
        ("host=h password=hunter2", "of the form"),
        ("postgres://u:hunter2@x@h", "Percent-encode"),
        ("postgres://u:hunter2@h?nonsense", "of the form"),
        ("postgres://u:hunter2@h?connect_timeout=soon", "whole number"),
        ("postgres://u:hunter2@h?gssencmode=require", "gssencmode"),
        ("postgres://u:hunter2@h?require_auth=scram-sha-256", "require_auth"),
        ("postgres://u:hunter2@h?sslmode=disable&channel_binding=require", "needs TLS"),
        ("postgres://u:hunter2@h?sslmode=require&sslrootcert=system", "verify-full"),
    ],
)
def test_what_cannot_be_honoured_is_refused_by_name_and_without_the_password(url, named):
    with pytest.raises(Malformed, match=named) as refusal:
        read_url(url)
    assert "hunter2" not in refusal.value.detail
