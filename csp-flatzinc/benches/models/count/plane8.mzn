% Plane partitions in a cube (OEIS A008793).
% expect: 5055160684040254910720 solutions
int: n = 8;
array[1..n, 1..n] of var 0..n: height;
constraint forall(a in 1..n, b in 2..n)(height[a, b] <= height[a, b - 1] /\ height[b, a] <= height[b - 1, a]);
solve satisfy;
