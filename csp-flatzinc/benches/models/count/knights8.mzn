% Any number of knights, none attacking another.
% The answer is from a separate program.
% expect: 101693175442 solutions
int: n = 8;
array[1..n, 1..n] of var bool: knight;
constraint forall(r, c, a, b in 1..n where a > r /\ (a - r) * abs(b - c) = 2)(knight[r, c] -> not knight[a, b]);
solve satisfy;
