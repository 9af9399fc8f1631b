"""Where does each gauge put the parameters of one position? (Fig. 2)"""

import gaugeviz as gv

figure = gv.plot.gauge_spaces()
figure.savefig("fig2_gauge_spaces.png")
