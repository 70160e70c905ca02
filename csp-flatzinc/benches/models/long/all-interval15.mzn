% Permutations of 1..15 whose neighbouring distances are all different.
% expect: 25592 solutions
include "alldifferent.mzn";
int: n = 15;
array[1..n] of var 1..n: s;
constraint alldifferent(s);
constraint alldifferent(i in 1..n - 1)(abs(s[i + 1] - s[i]));
solve :: int_search(s, first_fail, indomain_min) satisfy;
