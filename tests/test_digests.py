import io

import pytest
from touchline.core.s3 import S3Path
from touchline.core.store.fingerprint import file_digest
from touchline.core.store.folder import Folder
from touchline.graph.digests import VideoDigests

pytestmark = pytest.mark.s3


def test_a_video_on_s3_is_read_again_only_when_it_has_changed(s3, tmp_path):
    video, result = S3Path("matches", "digests/a.mp4"), Folder.at(tmp_path)
    video.upload(io.BytesIO(b"a" * 100_000))
    first = (digests := VideoDigests(result))(video)
    digests.keep()
    before = s3.bytes_served
    assert VideoDigests(result)(video) == first
    assert s3.bytes_served - before < 10_000
    video.upload(io.BytesIO(b"b" * 100_000))
    assert first != VideoDigests(result)(video) == file_digest(video, whole=False)
