"""What do CRP and RNA polymerase each read in the *lac* promoter? (Kinney et al. 2010)"""

from matplotlib import pyplot as plt

import gaugeviz as gv

table = gv.examples.sortseq_measurements()
fit = gv.information.fit_thermodynamic(
    table["sequence"],
    table.filter(like="ct_"),
    polymerase=gv.examples.POLYMERASE_SITE,
    activator=gv.examples.CRP_SITE,
    positions=gv.examples.LAC_POSITIONS,
)

figure, axes = plt.subplots(1, 2, figsize=(11, 2.8), width_ratios=[26, 41], layout="constrained")
for ax, name, energy in zip(
    axes, ("CRP", "RNA polymerase"), (fit.activator, fit.polymerase), strict=True
):
    affinity = (-gv.information.KCAL_PER_KT * energy).labelled(units="−ΔG (kcal/mol)")
    gv.plot.logo(affinity, ax=ax, span=(-2.1, 2.1)).set_title(
        f"{name} · zero-sum gauge", fontsize=10
    )
gamma, low, high = (
    gv.information.KCAL_PER_KT * value for value in (fit.gamma, *fit.gamma_interval)
)
figure.suptitle(
    f"Interaction γ = {gamma:.1f} kcal/mol (95%: {low:.1f} to {high:.1f})".replace("-", "−")
)
gv.plot.save(figure, "lac_promoter.png")
