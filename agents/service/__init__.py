"""The service agent: understands a shopper and answers from the shop's facts."""
