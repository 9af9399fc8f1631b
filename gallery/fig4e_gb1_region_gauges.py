"""What do mutations do inside each of GB1's three fit regions? (Fig. 4E)"""

import gaugeviz as gv

model, regions = gv.examples.gb1(), gv.examples.gb1_regions()[1:]
figure = gv.plot.summary([model.fix_gauge(gv.gauges.hierarchical(region)) for region in regions])
figure.savefig("fig4e_gb1_region_gauges.png")
