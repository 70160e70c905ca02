% Dominating sets of a grid.
% The answer is from a separate program.
% expect: 48225130114674924906540348115 solutions
int: n = 10;
array[1..n, 1..n] of var bool: x;
constraint forall(r, c in 1..n)(exists(a, b in 1..n where abs(a - r) + abs(b - c) <= 1)(x[a, b]));
solve satisfy;
