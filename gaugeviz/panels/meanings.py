"""What a parameter means in each gauge, to follow "In the … gauge,"."""

MEANINGS = {
    "hierarchical": (
        "a parameter is the mean effect of its characters on the region's sequences, beyond what "
        "lower orders explain; the constant is their mean."
    ),
    "zero-sum": (
        "a parameter is the mean effect of its characters over all sequences, beyond what lower "
        "orders explain; the constant is the mean of all sequences."
    ),
    "wild-type": (
        "a parameter is the effect of making its mutations in the wild type, beyond what they do "
        "apart; the constant is the prediction for the wild type."
    ),
    "maximum": (
        "a parameter is the effect of making its mutations in the best sequence, beyond what they "
        "do apart; the constant is the highest prediction."
    ),
    "trivial": (
        "each whole sequence has its own prediction as a parameter, and every lower order is zero."
    ),
    "euclidean": (
        "each prediction is shared among all orders so that the sum of squared parameters is "
        "least, as ridge regression on an all-order model would have it."
    ),
    "equitable": (
        "each prediction is shared among all orders so that the sum of squared parameters is "
        "least, counting each by the share of the region's sequences that it applies to."
    ),
    "parametric": (
        "η sets how much of each effect moves to lower orders: none at 0 (the trivial gauge), and "
        "as much as possible at 1 (the hierarchical gauge)."
    ),
    "penalty": "the parameters are those with the least θᵀΛθ, for the matrix Λ that you gave.",
}
