"""The numbers behind the explorer's panels, as js/engine/local.ts computes them in the browser."""

from typing import Any

from ..core.model import Model
from ..core.moments import Decomposition
from ..core.prediction import predict
from ..core.projection import project
from ..core.region import Region
from .parameters import Parameters
from .sampling import sample, sample_size


def compute_view(
    model: Model, fixed: Model, region: Region, order: int, pair: tuple[int, int] | None
) -> dict[str, Any]:
    parameters = Parameters(fixed)
    layout, theta, kept = fixed.layout, parameters.theta, fixed.layout.truncated(order)
    p, count = region.resolve(fixed.space), sample_size(model.layout)
    full = Decomposition(layout, project(layout, theta, p), p)
    r2, pearson_r2, rmse = full.agreement(kept, theta[: kept.size])
    codes = sample(p, count)
    return {
        "parameters": parameters.to_dict(pair),
        "mean": full.fixed[0],
        "variances": full.variances[: model.order].tolist(),
        "order": fixed.order,
        "agreement": {"r2": r2, "pearsonR2": pearson_r2, "rmse": rmse},
        "sample": {
            "codes": codes,
            "full": predict(layout, theta, codes),
            "truncated": predict(kept, theta, codes),
        },
        "background": predict(layout, theta, sample(Region({}).resolve(fixed.space), count)),
    }
