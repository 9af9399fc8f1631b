"""How do the 27 parameters of a binary landscape move through the family of gauges? (Fig. 3)"""

from matplotlib import pyplot as plt

import gaugeviz as gv

model = gv.examples.binary()
sequences = [f"{number:03b}" for number in range(8)]

figure, (left, right) = plt.subplots(
    1, 2, figsize=(9, 3.8), width_ratios=[1, 1.7], layout="constrained"
)
left.bar(sequences, model.predict(sequences), color="#7d8795")
left.axhline(0, color="black", linewidth=0.6)
left.spines[["top", "right"]].set_visible(False)
left.tick_params(labelsize=8)
left.set_xlabel("sequence", fontsize=9)
left.set_ylabel("activity", fontsize=9)
left.set_title("the landscape", fontsize=10)
gv.plot.gauge_path(model, ax=right)
left.sharey(right)
gv.plot.save(figure, "fig3_gauge_family.png")
