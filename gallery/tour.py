"""What can one call draw? A tour of the one-panel plots."""

from matplotlib import pyplot as plt

import gaugeviz as gv

gb1, regions = gv.examples.gb1(), gv.examples.gb1_regions()
local = gb1.fix_gauge(gv.gauges.hierarchical(regions[1]))
replicates = gv.Model.from_draws(
    gb1 + 0.1 * gv.Model.random(4, alphabet="protein", order=1, positions=gb1.positions, seed=seed)
    for seed in range(50)
).labelled(name="GB1 with simulated noise", units=gb1.units)
contacts = [(i, 41 - i) for i in range(4, 18)]
hairpin = gv.Model.random(40, alphabet="rna", order=1, orbits=contacts)
hairpin += 0.15 * gv.Model.random(40, alphabet="rna", order=2)

figure, axes = plt.subplot_mosaic(
    "aaabbb;ccddee;ffgghh;iijjkk",
    figsize=(13, 13),
    height_ratios=[1, 2, 2, 2],
    layout="constrained",
)
gv.plot.logo(gv.examples.crp(), ax=axes["a"])
gv.plot.additive(gv.examples.crp().fix_gauge(gv.gauges.maximum()), ax=axes["b"])
gv.plot.region(regions[2], gb1, ax=axes["c"])
gv.plot.pairwise(gb1, (41, 54), ax=axes["d"])
gv.plot.pairwise(
    hairpin.labelled(name="simulated hairpin").fix_gauge(gv.gauges.zero_sum()), ax=axes["e"]
)
gv.plot.distribution(gb1, regions[:2], ax=axes["f"])
gv.plot.variance(gb1, regions, ax=axes["g"])
gv.plot.truncation(local, ax=axes["h"])
gv.plot.additive(local, ax=axes["i"])
gv.plot.effects(replicates.fix_gauge(gv.gauges.zero_sum()), 39, ax=axes["j"])
gv.plot.gauge_path(gv.examples.binary(), ax=axes["k"])
gv.plot.save(figure, "tour.png")
