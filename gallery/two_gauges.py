"""Which GB1 parameters change between the zero-sum and the wild-type gauge?"""

import gaugeviz as gv

model = gv.examples.gb1()
figure = gv.plot.against(
    model.fix_gauge(gv.gauges.zero_sum()), model.fix_gauge(gv.gauges.wild_type("VDGV"))
)
figure.savefig("two_gauges.png")
