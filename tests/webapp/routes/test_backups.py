"""Saved boards, packed into a zip and out of one."""

import gzip
import io
import json
import zipfile

import pytest

from tests.support.files import zipped
from webapp.app import create_app
from webapp.settings import Settings


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    return create_app(Settings(tmp_path_factory.mktemp("data"))).test_client()


def test_boards_with_any_names_come_back_whole(client):
    names = ["Gun", "Gun", "../../CON", "", "滑翔机"]
    files = [{"name": name, "text": f"é{at}" * 50_000} for at, name in enumerate(names)]
    data = client.post("/api/zip", data=gzip.compress(json.dumps({"files": files}).encode())).data
    stems = ["1-gun", "2-gun", "3-con", "4-drawing", "5-滑翔机"]
    assert zipfile.ZipFile(io.BytesIO(data)).namelist() == [f"{stem}.petri" for stem in stems]
    back = client.post("/api/unzip", data=data).json["files"]
    assert [file["text"] for file in back] == [file["text"] for file in files]


def test_a_zip_that_could_not_come_back_is_not_made(client):
    answer = client.post("/api/zip", json={"files": [{"name": "", "text": ""}] * 1001})
    assert "1,000 boards" in answer.json["error"]


@pytest.mark.parametrize(
    ("data", "cause"),
    [(zipped({"a.rle": "3o!"}), "no saved boards"), (zipped({"a.petri": "{}"})[:-9], "damaged")],
    ids=["patterns", "cut off"],
)
def test_another_zip_is_explained(client, data, cause):
    assert cause in client.post("/api/unzip", data=data).json["error"]
