% Paths of steps up, level and down that return to the ground and never go below.
% The answer is from a separate program.
% expect: 128453535912993825479057919 solutions
int: n = 60;
array[1..n] of var -1..1: step;
constraint forall(k in 1..n - 1)(sum(step[1..k]) >= 0) /\ sum(step) = 0;
solve satisfy;
