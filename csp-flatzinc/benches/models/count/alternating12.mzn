% Alternating sign matrices, by their partial sums (OEIS A005130).
% expect: 12611311859677500 solutions
int: n = 12;
array[1..n, 1..n] of var -1..1: x;
constraint forall(k, last in 1..n)(
  sum(row(x, k)[1..last]) in (last = n)..1 /\ sum(col(x, k)[1..last]) in (last = n)..1);
solve satisfy;
