% Grids in which no row or column has three equal neighbours in a line, by an automaton.
% The answer is from a separate program.
% expect: 43680343039806 solutions
include "regular.mzn";
int: n = 9;
array[1..5, 1..2] of int: next = [| 2, 4 | 3, 4 | 0, 4 | 2, 5 | 2, 0 |];
array[1..n, 1..n] of var 1..2: x;
constraint forall(k in 1..n)(regular(row(x, k), 5, 2, next, 1, 1..5) /\ regular(col(x, k), 5, 2, next, 1, 1..5));
solve satisfy;
