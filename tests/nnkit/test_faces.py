"""Downloads here go to a loopback server, of an archive that the tests make."""

import hashlib
import io
import os
import socket
import tarfile
import threading
from collections import Counter
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from nnkit import faces
from nnkit.faces import POSES, FacesUnavailableError, load_faces

# It starts with a newline and a space, which a careless parser would take for header.
PIXELS = ((10 + 22 * np.arange(960)) % 150).astype(np.uint8)


def make_archive():
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w:gz") as tar:
        for name, pixels in [
            ("b/b_up_sad_open_4.pgm", PIXELS[::-1]),
            ("a/a_left_happy_sunglasses_4.pgm", PIXELS),
        ]:
            content = b"P5\n32 30\n149\n" + pixels.tobytes()
            member = tarfile.TarInfo(f"faces_4/{name}")
            member.size = len(content)
            tar.addfile(member, io.BytesIO(content))
    return buffer.getvalue()


ARCHIVE = make_archive()


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests += 1
        self.send_response(self.server.status)
        self.send_header("Content-Length", str(len(ARCHIVE)))
        self.end_headers()
        self.wfile.write(self.server.body)

    def log_message(self, *arguments):
        pass


@pytest.fixture
def server(monkeypatch, tmp_path):
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.requests, server.status, server.body = 0, 200, ARCHIVE
        server.cached = tmp_path / "cache" / "faces_4.tar.gz"
        monkeypatch.delenv("NNKIT_DATA", raising=False)
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setattr(faces, "_URL", f"http://127.0.0.1:{server.server_port}/faces_4.tar.gz")
        monkeypatch.setattr(faces, "_SHA256", hashlib.sha256(ARCHIVE).hexdigest())
        monkeypatch.setattr(faces, "_CACHE", server.cached.parent)
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def folder(server, monkeypatch, tmp_path):
    folder = tmp_path / "my data"
    folder.mkdir()
    monkeypatch.setenv("NNKIT_DATA", str(folder))
    yield folder
    assert server.requests == 0
    assert not server.cached.parent.exists()


def test_images_are_raw_bytes_over_255_with_labels_in_name_order(server):
    loaded = load_faces()
    np.testing.assert_array_equal(loaded.images[0], PIXELS.reshape(30, 32) / 255)
    np.testing.assert_array_equal(loaded.X[1], PIXELS[::-1] / 255)
    assert list(zip(loaded.person, loaded.pose, loaded.mood, loaded.eyes, strict=True)) == [
        ("a", "left", "happy", "sunglasses"),
        ("b", "up", "sad", "open"),
    ]


@pytest.mark.parametrize("stage", ["autograde", "validate"])
def test_grading_never_downloads(server, monkeypatch, stage):
    monkeypatch.setenv("NBGRADER_EXECUTION", stage)
    with pytest.raises(FacesUnavailableError, match="No mark depends"):
        load_faces()
    assert server.requests == 0


def test_the_second_load_comes_from_the_cache(server):
    load_faces()
    load_faces()
    assert server.requests == 1


def test_a_damaged_cache_is_downloaded_again(server):
    load_faces()
    server.cached.write_bytes(b"damaged")
    assert len(load_faces().images) == 2
    assert server.cached.read_bytes() == ARCHIVE


@pytest.mark.parametrize(
    ("status", "body", "cause"),
    [
        (200, ARCHIVE[::-1], "wrong SHA-256"),
        (200, ARCHIVE[:50], "could not be downloaded|wrong SHA-256"),
        (404, ARCHIVE, "could not be downloaded"),
    ],
    ids=["corrupt", "cut short", "gone"],
)
def test_a_bad_download_is_refused_once_and_not_kept(server, status, body, cause):
    server.status, server.body = status, body
    with pytest.raises(FacesUnavailableError, match=cause):
        load_faces()
    assert server.requests == 1
    assert list(server.cached.parent.iterdir()) == []


@pytest.mark.parametrize("listens", [False, True], ids=["refuses", "never answers"])
def test_offline_the_error_says_how_to_get_the_file(server, monkeypatch, listens):
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        if listens:
            silent.listen()
        url = f"http://127.0.0.1:{silent.getsockname()[1]}/faces_4.tar.gz"
        monkeypatch.setattr(faces, "_URL", url)
        monkeypatch.setattr(faces, "_TIMEOUT_SECONDS", 0.1)
        with pytest.raises(FacesUnavailableError) as raised:
            load_faces()
    for part in (url, str(server.cached.parent), "NNKIT_DATA"):
        assert part in str(raised.value)


def test_a_read_only_folder_is_enough(folder):
    (folder / "faces_4.tar.gz").write_bytes(ARCHIVE)
    folder.chmod(0o555)
    try:
        assert len(load_faces().images) == 2
        assert [path.name for path in folder.iterdir()] == ["faces_4.tar.gz"]
    finally:
        folder.chmod(0o755)


def test_a_folder_without_the_file_downloads_nothing(folder):
    with pytest.raises(FacesUnavailableError, match=r"missing from .*my data"):
        load_faces()


def test_a_corrupt_file_of_the_users_is_refused_and_left_alone(folder):
    (folder / "faces_4.tar.gz").write_bytes(b"mine")
    with pytest.raises(FacesUnavailableError, match="damaged"):
        load_faces()
    assert (folder / "faces_4.tar.gz").read_bytes() == b"mine"


def test_naming_the_file_for_its_folder_is_explained(folder, monkeypatch):
    (folder / "faces_4.tar.gz").write_bytes(ARCHIVE)
    monkeypatch.setenv("NNKIT_DATA", str(folder / "faces_4.tar.gz"))
    with pytest.raises(FacesUnavailableError, match="folder"):
        load_faces()


@pytest.mark.skipif(not os.environ.get("NNKIT_DATA"), reason="NNKIT_DATA does not name the faces")
def test_the_real_images():
    real = load_faces()
    assert real.images.shape == (624, 30, 32)
    assert len(set(real.person)) == 20
    counts = Counter(real.pose)
    assert set(counts) == set(POSES)
    assert min(counts.values()) > 150
    with tarfile.open(Path(os.environ["NNKIT_DATA"]).expanduser() / "faces_4.tar.gz") as tar:
        content = tar.extractfile("faces_4/an2i/an2i_left_angry_open_4.pgm").read()
    stretched = np.asarray(Image.open(io.BytesIO(content)))
    brightest = int(content.split()[3])
    np.testing.assert_allclose(real.images[0] * 255 * 255 / brightest, stretched, atol=0.51)
