"""Where in the GB1 landscape are the good binders? (Fig. 4D)"""

from matplotlib import pyplot as plt

import gaugeviz as gv

model, regions = gv.examples.gb1(), gv.examples.gb1_regions()

figure, axes = plt.subplot_mosaic("abcd;eeee", figsize=(8, 6), layout="constrained")
for region, key in zip(regions, "abcd", strict=True):
    gv.plot.region(region, model, ax=axes[key]).set_title(region.name, fontsize=10)
gv.plot.distribution(model, regions, ax=axes["e"], n=50_000)
gv.plot.save(figure, "fig4d_gb1_regions.png")
