import gzip
import hashlib
import re

import brotli
import pytest

from descent_lab.web.factory import create_app


@pytest.mark.parametrize(
    "path", ["/nowhere", "/assets/main.mjs", "/static/old/main.mjs", "/api/scene", "/_reload-hash"]
)
def test_unknown_paths_are_404(client, path):
    assert client.get(path).status_code == 404


def test_the_page_has_a_policy_no_cookie_and_something_to_show_at_once(client):
    page = client.get("/")
    assert "default-src 'self'; script-src 'self';" in page.headers["Content-Security-Policy"]
    assert not {"Set-Cookie", "X-Frame-Options"} & set(page.headers.keys())
    assert page.text.count("<circle") == 50


def test_the_page_is_revalidated_and_scripts_are_named_by_their_content(client):
    page = client.get("/")
    assert page.headers["Cache-Control"] == "no-cache"
    assert client.get("/", headers={"If-None-Match": page.headers["ETag"]}).status_code == 304
    path, name = re.search(r"(/static/(\w+)/dash.js)", page.text).groups()
    script = client.get(path)
    assert "immutable" in script.headers["Cache-Control"]
    assert hashlib.sha256(script.data).hexdigest().startswith(name)


@pytest.mark.parametrize(("name", "expand"), [("br", brotli.decompress), ("gzip", gzip.decompress)])
def test_a_first_visit_is_under_1_7_mb(client, name, expand):
    accept = {"Accept-Encoding": name}
    paths = {"/", "/_dash-layout", "/_dash-dependencies"}
    paths |= set(re.findall(r'"(/static/[^"]+)"', client.get("/").text))
    bodies = {path: client.get(path, headers=accept).data for path in paths}
    assert all(expand(body) == client.get(path).data for path, body in bodies.items())
    scene = client.post("/api/scene", json={}, headers={"Accept-Encoding": "gzip"}).data
    assert sum(map(len, bodies.values())) + len(scene) < 1_700_000


def test_under_a_prefix_everything_moves_but_the_health_check_stays_too():
    client = create_app("stats/lab").server.test_client()
    paths = "/stats/lab/", "/stats/lab/healthz", "/healthz", "/stats/lab", "/"
    assert [client.get(path).status_code for path in paths] == [200, 200, 200, 308, 404]
    links = re.findall(r'(?:src|href)="([^"]+)"', client.get("/stats/lab/").text)
    assert {link[:18] for link in links} == {"/stats/lab/static/"}
