% An annotation of another solver's, which holds what no constraint could.
% expect: 6 solutions
annotation favour(set of int: range, var set of int: chosen, float: weight);
var 1..3: x;
var set of 1..1: s;
solve :: favour(1..infinity, s, -infinity) satisfy;
