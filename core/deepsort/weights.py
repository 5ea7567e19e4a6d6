"""OSNet's weights: finding the file that the user named, and reading it without running any code in it."""

import json
from pathlib import Path
from typing import Any

import numpy as np

from ..errors import InputError, needs_extra
from ..match.locations import local_path

HUB = "hf://"
PUBLISHED = (
    f"{HUB}kaiyangzhou/osnet/osnet_x1_0_msmt17_combineall_256x128_amsgrad_ep150_stp60_lr0.0015_b64_fb10_softmax_"
    "labelsmooth_flip_jitter.pth"
)
PUBLISHED_CROP = (128, 256)
LARGEST_CROP = 512
FITTED_FILE = "osnet.safetensors"
REMEDY = (
    "give --reid FILE, or --reid hub to download the author's from Hugging Face, or fit some with "
    "'touchline train reid'"
)


def find_weights(location: str) -> Path:
    """A file, a folder from `touchline train reid`, `hub`, or `hf://OWNER/REPOSITORY/FILE`."""
    location = PUBLISHED if location == "hub" else location
    if location.startswith(HUB):
        return _download(location)
    path = local_path(location)
    path = path / FITTED_FILE if path.is_dir() else path
    if not path.is_file():
        raise InputError(f"--reid: {path} does not exist")
    return path


def read_weights(path: Path) -> tuple[dict[str, np.ndarray], tuple[int, int]]:
    """The arrays by torchreid's names, and the width and height of the crops that they were fitted to."""
    with needs_extra("torch", "--tracker deepsort"):
        import safetensors  # noqa: F401
        import torch  # noqa: F401
    try:
        tensors, crop = _read_safetensors(path) if path.suffix.lower() == ".safetensors" else _read_checkpoint(path)
        # Training on several GPUs adds the prefix.
        return {name.removeprefix("module."): each.detach().float().numpy() for name, each in tensors.items()}, crop
    except Exception as error:  # Each reader has errors of its own.
        raise InputError(
            f"--reid: {path} must be a safetensors file, or a PyTorch file that holds only tensors and numbers"
        ) from error


def _download(location: str) -> Path:
    *repository, file = location.removeprefix(HUB).split("/", 2)
    if len(repository) < 2 or not file:
        raise InputError(f"--reid: write a file on Hugging Face as {HUB}OWNER/REPOSITORY/FILE")
    with needs_extra("torch", "--reid from Hugging Face"):
        from huggingface_hub import hf_hub_download
    try:
        return Path(hf_hub_download("/".join(repository), file))
    except Exception as error:  # Its HTTP client's errors come through too.
        reason = str(error.__cause__ or error).strip().partition("\n")[0]
        raise InputError(f"--reid: cannot download {location}: {reason}") from error


def _read_safetensors(path: Path) -> tuple[dict[str, Any], tuple[int, int]]:
    from safetensors import safe_open

    with safe_open(path, "pt") as file:
        stated = (file.metadata() or {}).get("crop")
        width, height = np.clip(json.loads(stated), 16, LARGEST_CROP).tolist() if stated else PUBLISHED_CROP
        return {name: file.get_tensor(name) for name in file.keys()}, (int(width), int(height))  # noqa: SIM118


def _read_checkpoint(path: Path) -> tuple[dict[str, Any], tuple[int, int]]:
    import torch

    # torchreid's trainer saves its score beside the weights, as a NumPy number.
    scalar = np.float32(0).__reduce__()[0]
    numbers: list[Any] = [scalar, (scalar, "numpy.core.multiarray.scalar"), np.dtype]
    with torch.serialization.safe_globals([*numbers, np.dtypes.Float32DType, np.dtypes.Float64DType]):
        saved = torch.load(path, "cpu", weights_only=True)
    return saved.get("state_dict", saved), PUBLISHED_CROP
