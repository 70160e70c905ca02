% Partitions of a number, as parts in descending order (OEIS A000041).
% expect: 15796476 solutions
int: n = 80;
array[1..n] of var 0..n: part;
constraint sum(part) = n /\ forall(k in 2..n)(part[k - 1] >= part[k]);
solve satisfy;
