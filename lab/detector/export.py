"""A trained network as a model folder: INT8 for OpenVINO, and the weights themselves for CUDA."""

from pathlib import Path

import nncf
import numpy as np
import openvino
import torch
from openvino.preprocess import PrePostProcessor
from safetensors.torch import save_file

from ...core.detection.backends import INT8_FILE, WEIGHTS_FILE
from ...core.detection.network import Network


def export(network: Network, samples: list[np.ndarray], folder: Path) -> None:
    """Write the model. `samples` are batches of scenes, from which INT8 takes its ranges."""
    folder.mkdir(parents=True, exist_ok=True)
    save_file({name: value.contiguous() for name, value in network.state_dict().items()}, folder / WEIGHTS_FILE)
    model = openvino.convert_model(network, example_input=torch.zeros(1, 3, 64, 64), input=[1, 3, -1, -1])
    inputs = [scene[None].transpose(0, 3, 1, 2).astype(np.float32) for batch in samples for scene in batch]
    model = nncf.quantize(model, nncf.Dataset(inputs), subset_size=len(inputs))
    steps = PrePostProcessor(model)
    steps.input().tensor().set_element_type(openvino.Type.u8).set_layout(openvino.Layout("NHWC"))
    steps.input().model().set_layout(openvino.Layout("NCHW"))
    steps.output().model().set_layout(openvino.Layout("NCHW"))
    steps.output().tensor().set_layout(openvino.Layout("NHWC"))
    openvino.save_model(steps.build(), folder / INT8_FILE, compress_to_fp16=False)
