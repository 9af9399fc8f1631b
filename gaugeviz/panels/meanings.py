"""What a parameter means in each gauge, to follow "In the … gauge,"."""

MEANINGS = {
    "hierarchical": (
        "a parameter is the mean effect of placing its characters in sequences from the region, "
        "beyond what lower orders explain; the constant is the region's mean."
    ),
    "zero-sum": (
        "a parameter is the mean effect of its characters over all sequences, beyond what lower "
        "orders explain; the constant is the mean of all sequences."
    ),
    "wild-type": (
        "a parameter is the effect of making its mutations in the wild type, beyond what they do "
        "apart; the constant is the prediction for the wild type."
    ),
}
