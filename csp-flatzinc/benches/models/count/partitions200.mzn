% Partitions of a number, by how often each part occurs (OEIS A000041).
% expect: 3972999029388 solutions
int: n = 200;
array[1..n] of var 0..n: times;
constraint sum(k in 1..n)(k * times[k]) = n;
solve satisfy;
