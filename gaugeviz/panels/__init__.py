"""What a picture shows: arrays, limits, labels and colours, shared by figures and widgets."""
