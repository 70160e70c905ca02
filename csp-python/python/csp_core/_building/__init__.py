"""Making variables, and handing constraints to the engine."""
