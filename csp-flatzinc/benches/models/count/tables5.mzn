% Square tables of natural numbers whose rows and columns each add up to 12.
% The answer is from a separate program.
% expect: 854560160105 solutions
int: n = 5;
array[1..n, 1..n] of var 0..12: x;
constraint forall(k in 1..n)(sum(row(x, k)) = 12 /\ sum(col(x, k)) = 12);
solve satisfy;
