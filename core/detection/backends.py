"""Ways to run our network: BGR pixels in, the grid of `heatmap` out."""

from functools import cache, partial
from pathlib import Path
from typing import Any

import numpy as np

SHIPPED_MODEL = Path(__file__).parent / "model"
INT8_FILE = "int8.xml"
WEIGHTS_FILE = "weights.safetensors"
# Sheets of patches have sides in these steps, and nearly all are of the narrowest width.
SHEET_STEP, NARROWEST_SHEET = 64, 256
USUAL_SHAPES = {(height, NARROWEST_SHEET, 3) for height in range(SHEET_STEP, 1024 + 1, SHEET_STEP)}


def cpu_request(file: Path, threads: int, shape: tuple[int, ...] | None = None) -> Any:
    """An OpenVINO model, ready to run on any input, or on one of this shape alone."""
    model = _openvino().read_model(file)
    if shape:
        model.reshape([1, *shape])
    # Pinned, every camera's process would choose the same core.
    settings = {"INFERENCE_NUM_THREADS": threads, "ENABLE_CPU_PINNING": False, "INFERENCE_PRECISION_HINT": "f32"}
    return _openvino().compile_model(model, "CPU", settings).create_infer_request()


@cache
def _openvino() -> Any:
    """One for good. Each swaps the signal stack, and two that end out of turn make the next signal a crash."""
    import openvino

    return openvino.Core()


class OpenVinoBackend:
    """INT8 on a CPU."""

    def __init__(self, model: Path, threads: int) -> None:
        self._request_for = cache(partial(cpu_request, model / INT8_FILE, threads))
        self._request_for(None)

    def __call__(self, pixels: np.ndarray) -> np.ndarray:
        # Compiled for one shape it takes a third less time, but each costs 50 ms and 5 MB.
        request = self._request_for(pixels.shape if pixels.shape in USUAL_SHAPES else None)
        return request.infer(pixels[None], share_inputs=True, share_outputs=True)[0][0]


class TorchBackend:
    """Half precision on a PyTorch device."""

    def __init__(self, model: Path, device: str) -> None:
        import torch
        from safetensors.torch import load_file

        from .network import Network

        network = Network()
        network.load_state_dict(load_file(model / WEIGHTS_FILE))
        self._network = network.eval().requires_grad_(False).to(device, torch.float16)
        self._device = device

    def __call__(self, pixels: np.ndarray) -> np.ndarray:
        import torch

        batch = torch.from_numpy(pixels).to(self._device)[None].permute(0, 3, 1, 2).half()
        return self._network(batch)[0].permute(1, 2, 0).float().contiguous().cpu().numpy()
