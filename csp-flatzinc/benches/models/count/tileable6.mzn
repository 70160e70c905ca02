% Sets of cells that dominoes can tile. The dominoes are hidden, and a set may have many tilings.
% The answer is from a separate program.
% expect: 767737960 solutions
int: n = 6;
array[1..n, 1..n] of var bool: covered :: add_to_output;
array[1..n, 1..n - 1] of var bool: flat;
array[1..n - 1, 1..n] of var bool: upright;
constraint forall(r, c in 1..n)(covered[r, c] =
  sum(k in c - 1..c where k in 1..n - 1)(flat[r, k]) + sum(k in r - 1..r where k in 1..n - 1)(upright[k, c]));
solve satisfy;
