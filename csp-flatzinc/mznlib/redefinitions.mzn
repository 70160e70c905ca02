% The solver has no set variables: each becomes an array of Booleans.
include "nosets.mzn";
