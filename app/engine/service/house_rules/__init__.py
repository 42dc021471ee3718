"""House rules: the organiser changes, copies and adds rules through forms."""
