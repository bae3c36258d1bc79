"""Records timm_features.csv: the mean features of timm's MobileNetV3-small on a test card.

Run it with `timm` installed: python tests/data/record_timm.py
"""

from pathlib import Path

import numpy as np
import timm
import torch

model = timm.create_model("mobilenetv3_small_100.lamb_in1k", pretrained=True).eval()
card = np.sin(0.001 * np.arange(3 * 48 * 64) ** 1.5).reshape(1, 3, 48, 64)
with torch.no_grad():
    features = model.forward_features(torch.tensor(card, dtype=torch.float32)).mean((0, 2, 3))
np.savetxt(
    Path(__file__).with_name("timm_features.csv"), features, "%.5g", header="mean", comments=""
)
