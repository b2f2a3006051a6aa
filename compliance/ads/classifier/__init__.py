"""The filter's second stage: a linear model that reads clauses in which no rule matched."""
