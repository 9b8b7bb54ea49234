"""Which hosts and origins a server answers, and that its pages run no foreign script."""

import http.client
from contextlib import closing
from urllib.parse import quote

import pytest

from webapp.cli.server_options import settings_for
from webapp.startup import create_shell


@pytest.mark.parametrize(
    ("listens_on", "name", "status"),
    [
        ("::1", "[::1]:8323", 200),
        ("::1", "LOCALHOST", 200),
        ("::ffff:127.0.0.1", "[::ffff:7f00:1]:8323", 200),  # as a browser writes it
        ("::1", "[::2]:8323", 400),
        ("::1", "[::1].example", 400),
        ("127.0.0.1", "localhost.example", 400),
    ],
)
def test_a_server_answers_to_its_own_address(tmp_path, listens_on, name, status):
    settings = settings_for(
        listens_on, data_dir=tmp_path, patterns=None, rules_dir=None, database_url=None
    )
    response = create_shell(settings).test_client().get("/healthz", headers={"Host": name})
    assert response.status_code == status
    assert "example" not in response.headers["Content-Security-Policy"]


MARKUP = '"><script>alert(1)</script>'


def request(server, path, method="GET", **headers):
    with closing(http.client.HTTPConnection("127.0.0.1", server.port)) as connection:
        connection.request(method, path, b"o!" if method == "POST" else None, headers)
        answer = connection.getresponse()
        return answer, answer.read().decode(errors="replace")


@pytest.mark.parametrize(
    "path", ["/", "/?rle=o!", "/learn", "/embed?rle=o!", "/api/library/glider.png", "/x"]
)
def test_only_the_embed_can_be_framed_and_nothing_runs_foreign_scripts(server, path):
    policy = request(server, path)[0].headers["Content-Security-Policy"]
    assert "default-src 'none'; script-src 'self';" in policy
    assert "unsafe" not in policy
    assert ("frame-ancestors 'none'" in policy) != path.startswith("/embed")


def test_other_hosts_and_origins_are_refused(server):
    assert request(server, "/api/read", "POST")[0].status == 200
    assert request(server, "/api/read", "POST", Origin="http://other.test")[0].status == 403
    for path, method in (("/api/read", "POST"), ("/", "GET")):
        answer, _ = request(server, path, method, Host="other.test")
        assert answer.status == 400
        assert "other.test" not in str(answer.headers)


@pytest.mark.parametrize("page", ["/", "/embed"])
def test_names_and_comments_stay_text(server, page):
    fields = "".join(f"&{name}={quote(MARKUP)}" for name in ("name", "author", "comment", "x"))
    for query in (fields, fields.rpartition("&")[0], f"&rule={quote(MARKUP)}"):
        assert "<script>alert" not in request(server, f"{page}?rle=o!{query}")[1]
