% Triangles of different numbers up to 27, each the distance between the two above it.
% expect: 560 solutions
include "alldifferent.mzn";
int: n = 6;
array[1..n * (n + 1) div 2] of var 1..27: t;
function int: at(int: row, int: k) = row * (row - 1) div 2 + k;
constraint alldifferent(t);
constraint forall(row in 1..n - 1, k in 1..row)(t[at(row, k)] = abs(t[at(row + 1, k)] - t[at(row + 1, k + 1)]));
solve :: int_search(t, first_fail, indomain_min) satisfy;
