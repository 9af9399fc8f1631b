"""How many GB1 variants still bind IgG? (Fig. 4B; measured by Wu et al. 2016)"""

from matplotlib import pyplot as plt

import gaugeviz as gv

values = gv.examples.gb1_measurements()["value"]

figure, ax = plt.subplots(figsize=(4.8, 3.2), layout="constrained")
ax.hist(values, bins=60, density=True, color="#7d8795")
for value, label in [(values.mean(), " mean"), (0, " wild type\n (VDGV)")]:
    ax.axvline(value, color="black", linestyle="--", linewidth=0.8)
    ax.text(value, 0.98, label, transform=ax.get_xaxis_transform(), va="top", fontsize=9)
ax.spines[["top", "right"]].set_visible(False)
ax.set(xlabel="measured ln enrichment", ylabel="density", title=f"{len(values):,} GB1 variants")
gv.plot.save(figure, "fig4b_gb1_measurements.png")
