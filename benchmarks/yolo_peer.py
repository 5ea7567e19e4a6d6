"""The peer: Ultralytics YOLO11n in OpenVINO INT8 at 1280 pixels with ByteTrack, ten searches a second.

`export FOLDER VIDEO` makes the model; `track FOLDER VIDEO` runs it. The weights are untrained, so ByteTrack
gets no boxes and the peer looks a little faster than it is.
"""

import shutil
import sys
from itertools import islice
from pathlib import Path
from typing import Any

import av
import cv2
import numpy as np
from touchline.core.offline import keep_libraries_offline

RATE = 10
SHAPE = (736, 1280)


def export(folder: Path, video: str) -> None:
    import nncf
    import openvino
    from ultralytics import YOLO

    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    YOLO("yolo11n.yaml").save(folder / "yolo11n.pt")
    model_file = Path(YOLO(folder / "yolo11n.pt").export(format="openvino", imgsz=SHAPE)) / "yolo11n.xml"
    with av.open(video) as container:
        frames = [frame.to_ndarray(format="rgb24") for frame in islice(container.decode(video=0), 0, 200, 25)]
    samples = [cv2.resize(frame, SHAPE[::-1]).transpose(2, 0, 1)[None].astype(np.float32) / 255 for frame in frames]
    model = nncf.quantize(openvino.Core().read_model(model_file), nncf.Dataset(samples), subset_size=len(samples))
    exported = model_file.parent.rename(folder / "float")
    openvino.save_model(model, model_file)
    (exported / "metadata.yaml").rename(model_file.with_name("metadata.yaml"))


def track(folder: Path, video: str) -> None:
    from ultralytics import YOLO

    model: Any = YOLO(folder / "yolo11n_openvino_model", task="detect")
    searched = -1
    with av.open(video) as container:
        for frame in container.decode(video=0):
            if (tick := int(frame.time * RATE + 1e-6)) > searched:
                searched = tick
                pixels = frame.to_ndarray(format="bgr24")
                model.track(pixels, imgsz=SHAPE, tracker="bytetrack.yaml", persist=True, verbose=False)


if __name__ == "__main__":
    keep_libraries_offline()
    {"export": export, "track": track}[sys.argv[1]](Path(sys.argv[2]), sys.argv[3])
