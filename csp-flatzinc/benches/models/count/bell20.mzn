% Partitions of a set, as strings in which each number is at most one above all before it (OEIS A000110).
% expect: 51724158235372 solutions
int: n = 20;
array[1..n] of var 1..n: block;
constraint block[1] = 1 /\ forall(k in 2..n)(block[k] <= 1 + max(block[1..k - 1]));
solve satisfy;
