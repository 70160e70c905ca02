% Tilings of a rectangle by straight and bent trominoes, as an exact cover.
% The answer is from a separate program.
% expect: 928789262080 solutions
int: n = 9;
array[1..6, 1..3, 1..2] of int: shape = array3d(1..6, 1..3, 1..2, [
  0,0, 0,1, 0,2,  0,0, 1,0, 2,0,  0,0, 0,1, 1,0,  0,0, 0,1, 1,1,  0,0, 1,0, 1,1,  0,1, 1,0, 1,1]);
array[1..6, 1..n, 1..n] of var bool: at;
constraint forall(s in 1..6, r, c in 1..n where exists(k in 1..3)(r + shape[s, k, 1] > n \/ c + shape[s, k, 2] > n))(not at[s, r, c]);
constraint forall(r, c in 1..n)(
  sum(s in 1..6, k in 1..3 where r > shape[s, k, 1] /\ c > shape[s, k, 2])(at[s, r - shape[s, k, 1], c - shape[s, k, 2]]) = 1);
solve satisfy;
