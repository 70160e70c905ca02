"""What a model is made of: domains, expressions, conditions, arrays and constraints."""
