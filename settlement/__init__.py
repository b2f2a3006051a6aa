"""Cart and promotions in, signed result out."""
