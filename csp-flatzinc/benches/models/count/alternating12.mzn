% Alternating sign matrices, by their partial sums (OEIS A005130).
% expect: 12611311859677500 solutions
int: n = 12;
array[1..n, 1..n] of var -1..1: x;
constraint forall(k, last in 1..n)(
  sum(j in 1..last)(x[k, j]) in (last div n)..1 /\ sum(j in 1..last)(x[j, k]) in (last div n)..1);
solve satisfy;
