% The numbers 1..16 in a ring, starting from 1, so that every two neighbours sum to a prime.
% expect: 81024 solutions
include "alldifferent.mzn";
include "table.mzn";
int: n = 16;
set of int: primes = {3, 5, 7, 11, 13, 17, 19, 23, 29, 31};
array[int] of int: flat = [[p, q][k] | p, q in 1..n where p + q in primes, k in 1..2];
array[int, 1..2] of int: pairs = array2d(1..length(flat) div 2, 1..2, flat);
array[1..n] of var 1..n: ring;
constraint ring[1] = 1 /\ alldifferent(ring);
constraint forall(i in 1..n)(table([ring[i], ring[i mod n + 1]], pairs));
solve :: int_search(ring, first_fail, indomain_min) satisfy;
