"""Which amino acids, and which pairs, matter on average across GB1? (Fig. 4C)"""

import gaugeviz as gv

figure = gv.plot.summary(gv.examples.gb1().fix_gauge(gv.gauges.zero_sum()))
figure.savefig("fig4c_gb1_zero_sum.png")
