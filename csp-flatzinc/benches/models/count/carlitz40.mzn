% Words of four letters, each as often as the others, with no letter twice in a row.
% The answer is from a separate program.
% expect: 174702663548149248 solutions
int: n = 10;
array[1..4 * n] of var 1..4: x;
constraint forall(v in 1..4)(sum(k in 1..4 * n)(x[k] = v) = n) /\ forall(k in 2..4 * n)(x[k] != x[k - 1]);
solve satisfy;
