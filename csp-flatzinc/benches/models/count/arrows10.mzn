% Domino tilings, by the side on which each cell has its partner (OEIS A004003).
% expect: 258584046368 solutions
int: n = 10;
enum Side = {N, E, S, W};
array[1..n, 1..n] of var Side: to;
constraint forall(k in 1..n)(to[1, k] != N /\ to[n, k] != S /\ to[k, 1] != W /\ to[k, n] != E);
constraint forall(a in 1..n, b in 2..n)((to[a, b - 1] = E <-> to[a, b] = W) /\ (to[b - 1, a] = S <-> to[b, a] = N));
solve satisfy;
