"""A sound model as a folder with one archive of plain arrays."""

from pathlib import Path

import numpy as np

from ..errors import InputError
from ..model_files import DAMAGE, read_arrays, write_arrays
from .context import input_size
from .hmm import HmmBank
from .labels import CLASSES, LABELS
from .methods import ContextMethod, Method, PaperMethod
from .network import Network, mean_chances
from .spectra import COEFFICIENTS

SHIPPED_MODEL = Path(__file__).parent / "model"
MODEL_FILE = "sound.npz"
FORMAT = 2  # Raise it when the features change.


def save_model(model: Method, folder: Path) -> None:
    own = model.network._asdict() if isinstance(model, ContextMethod) else {"outlier_below": model.outlier_below}
    write_arrays(folder / MODEL_FILE, {"format": FORMAT, "window": model.window, **model.hmms._asdict(), **own})


def load_model(folder: Path) -> Method:
    if not (folder / MODEL_FILE).is_file():
        raise InputError(f"{folder} is not a sound model: it holds no {MODEL_FILE}; `touchline train sound` makes one")
    try:
        return _from_arrays(read_arrays(folder / MODEL_FILE))
    except DAMAGE as error:
        raise InputError(f"{folder / MODEL_FILE} is damaged, or is not a sound model of this version") from error


def _from_arrays(arrays: dict[str, np.ndarray]) -> Method:
    hmms = HmmBank(*(arrays[name] for name in HmmBank._fields))
    is_valid = (
        arrays["format"] == FORMAT and arrays["window"] >= 1 and all(np.isfinite(a).all() for a in arrays.values())
    )
    if not is_valid or not _hmms_fit(hmms):
        raise ValueError
    if "outlier_below" in arrays:
        return PaperMethod(hmms, float(arrays["outlier_below"]), int(arrays["window"]))
    network = Network(*(arrays[name] for name in Network._fields))
    if mean_chances(network, np.zeros((1, input_size(len(CLASSES))))).shape != (1, len(LABELS)):
        raise ValueError
    return ContextMethod(hmms, network, int(arrays["window"]))


def _hmms_fit(hmms: HmmBank) -> bool:
    positive = (hmms.variances > 0).all() and (hmms.weights > 0).all() and ((hmms.stay >= 0) & (hmms.stay <= 1)).all()
    return bool(positive) and hmms.scores(np.zeros((1, 2, COEFFICIENTS + 1))).shape == (1, len(CLASSES))
