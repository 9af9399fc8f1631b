"""Information fits of the Sort-Seq data, beside the default least-squares fit."""

from functools import partial

import gaugeviz as gv

from .measure import duration, heading, row, seconds


def main() -> None:
    table = gv.examples.sortseq_measurements()
    train, test = (table[table["set"] == name] for name in ("training", "test"))
    sequences, counts = train["sequence"].tolist(), train.filter(like="ct_").to_numpy()
    reads = counts.sum(axis=1)
    sites = {"polymerase": gv.examples.POLYMERASE_SITE, "activator": gv.examples.CRP_SITE}
    fits = {
        "Additive, least squares": partial(
            gv.fit, sequences, counts @ range(10) / reads, order=1, weights=reads
        ),
        "Additive, information": partial(gv.information.fit, sequences, counts, order=1),
        "Eq. 23, with γ's interval": partial(
            gv.information.fit_thermodynamic, sequences, counts, **sites
        ),
    }
    heading("Fit", "Time", "Time / least squares", "Bits on the test rows")
    times = [seconds(partial(fit, progress=False), budget=0) for fit in fits.values()]
    for (name, fit), time in zip(fits.items(), times, strict=True):
        model = fit(progress=False)
        bits = gv.information.mutual_information(
            model.predict(test["sequence"]), test.filter(like="ct_"), bins=20
        )
        row(name, duration(time), f"{time / times[0]:.1f}×", f"{bits:.3f} ± {bits.error:.3f}")
    print(f"\n{model}")
