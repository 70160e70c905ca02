% Permutations that move nothing by more than 5 places.
% The answer is from a separate program.
% expect: 198899054347029676663136942820561016192 solutions
include "alldifferent.mzn";
int: n = 60;
array[1..n] of var 1..n: p;
constraint alldifferent(p) /\ forall(k in 1..n)(abs(p[k] - k) <= 5);
solve satisfy;
