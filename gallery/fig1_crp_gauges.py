"""How much do the parameters of one CRP model depend on the gauge? (Fig. 1)"""

import gaugeviz as gv

model = gv.examples.crp()
gauges = [gv.gauges.zero_sum(), gv.gauges.wild_type(model.wild_type), gv.gauges.maximum()]
figure = gv.plot.summary([model.fix_gauge(gauge) for gauge in gauges])
figure.savefig("fig1_crp_gauges.png")
