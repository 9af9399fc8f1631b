"""Does least squares find the true effects when the measurement is a nonlinear function of them?"""

import numpy as np
from matplotlib import pyplot as plt

import gaugeviz as gv

rng, wild_type = np.random.default_rng(0), "ACGT" * 5
effects = rng.normal(-1, 1, (20, 4)) * (np.array(list(wild_type))[:, None] != list("ACGT"))
truth = gv.Model.from_arrays(0, effects, alphabet="dna").fix_gauge(gv.gauges.zero_sum())
sequences = gv.Region.around(wild_type, 0.1).sample(20_000, truth)
values = np.exp(truth.predict(sequences) + rng.normal(0, 0.3, len(sequences)))

fits = {
    "least squares": gv.fit(sequences, values, order=1),
    "information": gv.information.fit(sequences, values, order=1),
}

figure, axes = plt.subplots(1, 3, figsize=(10, 3.5), layout="constrained")
for ax, (name, fit) in zip(axes, fits.items(), strict=False):
    x, y = truth.theta[1:], gv.information.align(fit, truth).theta[1:]
    ax.axline((0, 0), slope=1, color="grey", linestyle="--", linewidth=0.7)
    ax.scatter(x, y, s=14, color="#0b6bb5")
    ax.set_title(
        f"{name}: relative error {np.linalg.norm(y - x) / np.linalg.norm(x):.2f}", fontsize=10
    )
    ax.set_xlabel("true effect (zero-sum gauge)", fontsize=9)
    ax.set_ylabel("fitted effect, rescaled", fontsize=9)
    ax.tick_params(labelsize=8)
    ax.spines[["top", "right"]].set_visible(False)
axes[1].sharey(axes[0])
gv.plot.nonlinearity(fits["information"], ax=axes[2]).set_title(
    "the learned nonlinearity", fontsize=10
)
axes[2].set_yscale("log")
gv.plot.save(figure, "least_squares_bias.png")
