"""What reading shirt numbers costs in a camera's loop, beside the detector that comes before it."""

import time
from pathlib import Path

import cv2
import numpy as np
from touchline.core.boxes import PERSON
from touchline.core.detection.choice import load_detector
from touchline.core.match.timeline import Span
from touchline.core.media.reader import Frame, read
from touchline.core.media.recording import Recording
from touchline.core.numbers.reader import NumberReader
from touchline.core.setup import CameraSetup
from touchline.graph.plan import plan_match
from touchline.graph.settings import Settings

from .bench import Bench

SETTINGS = Settings(Span())
INPUTS = ("two-cameras/match.toml", "team-clips/italy-germany.mp4")


def cost(bench: Bench) -> None:
    cv2.setNumThreads(1)
    print("| CPU ms a searched frame | Detecting | Reading numbers |\n| --- | --- | --- |")
    for name in INPUTS:
        for camera in plan_match(bench.data / name, SETTINGS).cameras:
            detecting, reading = np.median([_milliseconds(camera) for _ in range(bench.rounds)], axis=0)
            print(f"| {Path(name).parent}, {camera.name} | {detecting:.1f} | {reading:.2f} |", flush=True)


def _milliseconds(camera: CameraSetup) -> np.ndarray:
    assert isinstance(camera.source, Recording)
    model = camera.registration.camera if camera.registration else None
    detect, read_numbers = load_detector(SETTINGS.weights, camera.regions, model, "cpu", 1), NumberReader(1)
    spent = []
    for frame in read(camera.source, 0, SETTINGS.detect_rate):
        if isinstance(frame, Frame) and frame.picture:
            began = time.process_time()
            found = detect(frame.picture)
            detected = time.process_time()
            read_numbers(frame.picture, found["box"][found["kind"] == PERSON], frame.time)
            spent.append((detected - began, time.process_time() - detected))
    return 1000 * np.mean(spent[2:], axis=0)  # The first frames compile the networks.
