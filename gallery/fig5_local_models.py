"""Where is each region's additive model of GB1 good enough? (Fig. 5)"""

import gaugeviz as gv

figure = gv.plot.comparison(gv.examples.gb1(), gv.examples.gb1_regions())
figure.savefig("fig5_local_models.png")
